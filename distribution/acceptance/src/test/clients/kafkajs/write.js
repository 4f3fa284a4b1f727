// The program of OtherClientsIT for kafkajs. It writes, then prints what the admin client sees.
const { readFileSync } = require('node:fs')
const { CompressionTypes, ConfigResourceTypes, Kafka, logLevel } = require('kafkajs')

const [address, topic, codec, file] = process.argv.slice(2)
const kafka = new Kafka({ brokers: [address], logLevel: logLevel.NOTHING })

async function write() {
  const producer = kafka.producer()
  await producer.connect()
  const lines = readFileSync(file, 'utf8').split('\n').slice(0, -1)
  await producer.send({
    topic,
    compression: codec === 'gzip' ? CompressionTypes.GZIP : CompressionTypes.None,
    messages: lines.map((value, number) => ({ key: String(number), value, headers: { via: 'client' } })),
  })
  await producer.disconnect()
}

async function main() {
  const admin = kafka.admin()
  await admin.connect()
  const configEntries = [{ name: 'retention.ms', value: '-1' }]
  await admin.createTopics({ topics: [{ topic, numPartitions: 1, configEntries }] })
  await write()

  const [{ low, high }] = await admin.fetchTopicOffsets(topic)
  console.log(`offsets ${low} to ${high}`)

  const resource = { type: ConfigResourceTypes.TOPIC, name: topic, configNames: ['retention.ms'] }
  const { resources } = await admin.describeConfigs({ resources: [resource] })
  resources[0].configEntries.forEach(entry => console.log(entry.configName, entry.configValue))
  await admin.disconnect()
}

main()
