package io.millrace.protocol.message;

import io.millrace.protocol.Message;
import io.millrace.protocol.Wire;
import io.millrace.protocol.WireReader;
import java.lang.reflect.InvocationTargetException;
import java.net.JarURLConnection;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.jar.JarEntry;
import org.apache.kafka.common.message.ApiMessageType;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.MessageUtil;
import org.apache.kafka.common.protocol.types.Schema;

/** One message in one version, as our class and as Kafka's. */
record Twin(Class<? extends Message> ours, Class<? extends ApiMessage> kafkas, short version) {
    /** Every stable version of every spec in Kafka's jar. */
    static List<Twin> all() throws Exception {
        var jar = (JarURLConnection)
                ApiMessageType.class.getResource("ApiMessageType.class").openConnection();
        List<Twin> twins = new ArrayList<>();
        for (JarEntry entry : jar.getJarFile().stream().toList()) {
            if (entry.getName().matches("common/message/\\w+\\.json")) {
                addVersions(entry.getName().replaceAll(".*/|\\.json", ""), twins);
            }
        }
        return twins;
    }

    private static void addVersions(String name, List<Twin> twins) throws ReflectiveOperationException {
        String suffix = name.matches(".*(Request|Response|Header)") ? "Data" : "";
        if (ApiMessageType.class.getResource(name + suffix + ".class") == null) {
            return; // An API that was removed
        }
        var kafkas = Class.forName("org.apache.kafka.common.message." + name + suffix)
                .asSubclass(ApiMessage.class);
        ApiMessage blank = kafkas.getConstructor().newInstance();
        short highest = blank.highestSupportedVersion();
        if (blank.apiKey() >= 0) {
            highest = ApiKeys.forId(blank.apiKey()).latestVersion(false);
        }
        for (short version = blank.lowestSupportedVersion(); version <= highest; version++) {
            var ours = Class.forName(Twin.class.getPackageName() + "." + name).asSubclass(Message.class);
            twins.add(new Twin(ours, kafkas, version));
        }
    }

    /** Differs between twins, and stays the same between runs. */
    Random random() {
        return new Random(toString().hashCode());
    }

    /** A random message, as Kafka's codec writes it. */
    byte[] randomKafkaBytes(Random random) throws ReflectiveOperationException {
        Schema schema = ((Schema[]) kafkas.getField("SCHEMAS").get(null))[version];
        Object struct = new RandomValues(random).ofKafkaSchema(schema);
        ByteBuffer bytes = ByteBuffer.allocate(schema.sizeOf(struct));
        schema.write(bytes, struct);
        // The schema also writes tagged fields that have their default value, which the codec leaves out.
        return kafkaWrite(kafkaRead(bytes.array()));
    }

    ApiMessage kafkaRead(byte[] bytes) throws ReflectiveOperationException {
        ApiMessage message = kafkas.getConstructor().newInstance();
        message.read(new ByteBufferAccessor(ByteBuffer.wrap(bytes)), version);
        return message;
    }

    byte[] kafkaWrite(ApiMessage message) {
        return MessageUtil.byteBufferToArray(
                MessageUtil.toByteBufferAccessor(message, version).buffer());
    }

    Message read(byte[] bytes) {
        return Wire.decode(this::read, version, bytes);
    }

    private Message read(WireReader in, short version) {
        try {
            return (Message)
                    ours.getMethod("read", WireReader.class, short.class).invoke(null, in, version);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public String toString() {
        return ours.getSimpleName() + " v" + version;
    }
}
