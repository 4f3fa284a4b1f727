package io.millrace.acceptance.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import org.apache.kafka.common.utils.Utils;
import org.assertj.core.util.Files;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Passes one {@link Server} to every test that asks for it, and fails the test during which Millrace dies or prints a
 * stack trace. Tests run one at a time and keep to topics of their own.
 */
public final class SharedServer implements ParameterResolver, AfterEachCallback {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Server.class;
    }

    @Override
    public Server resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return running(context).server;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        running(context).checkHealth();
    }

    private static Running running(ExtensionContext context) {
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(Running.class, unused -> new Running(), Running.class);
    }

    private static final class Running implements AutoCloseable {
        private final File dataDir = Files.newTemporaryFolder();
        private final Server server = Server.start(dataDir.toPath());
        private int checkedStdout;
        private int checkedStderr;

        void checkHealth() {
            String stdout = server.process().stdout();
            String stderr = server.process().stderr();
            String news = stdout.substring(checkedStdout) + stderr.substring(checkedStderr);
            checkedStdout = stdout.length();
            checkedStderr = stderr.length();
            assertThat(server.process().isAlive())
                    .as("the broker runs; it last wrote: %s", news)
                    .isTrue();
            if (!Server.IS_KAFKA) {
                Output.assertNoStackTrace(news);
            }
        }

        @Override
        public void close() throws IOException {
            server.close();
            Utils.delete(dataDir);
        }
    }
}
