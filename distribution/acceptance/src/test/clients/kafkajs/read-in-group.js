// The program of OtherGroupClientsIT for kafkajs, which commits after each batch.
const { Kafka, logLevel } = require('kafkajs')

const [address, topic, count] = process.argv.slice(2)
const kafka = new Kafka({ brokers: [address], logLevel: logLevel.NOTHING })

async function main() {
  const consumer = kafka.consumer({ groupId: topic, maxWaitTimeInMs: 100 })
  let left = Number(count)
  await consumer.connect()
  await consumer.subscribe({ topic, fromBeginning: true })
  await new Promise(done => {
    consumer.on(consumer.events.COMMIT_OFFSETS, () => left <= 0 && done())
    consumer.run({
      eachMessage: async ({ message }) => {
        console.log(message.value.toString())
        left--
      },
    })
  })
  await consumer.disconnect()
}

main()
