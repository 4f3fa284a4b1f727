package io.millrace.cli;

import io.millrace.core.NearestName;
import io.millrace.core.OneLine;
import io.millrace.core.StartupException;
import io.millrace.core.config.ConfigurationException;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the command line, runs a subcommand, and turns its failure into a message and an exit code. */
@Command(
        name = "millrace",
        description = "A durable commit log that speaks the Apache Kafka wire protocol.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        synopsisSubcommandLabel = "COMMAND",
        footerHeading = "%nExamples:%n",
        footer = {"  millrace start", "  millrace start --help"})
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(commandLine(Surroundings.ofThisProcess()).execute(arguments));
    }

    static CommandLine commandLine(Surroundings surroundings) {
        return new CommandLine(new Main())
                .addSubcommand(new StartCommand(surroundings))
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(Main::explainUsage)
                .setExecutionExceptionHandler(Main::explainFailure);
    }

    /** Prints one line of a problem to standard error. */
    static void complain(CommandLine command, String problem) {
        command.getErr().println("millrace: " + OneLine.escape(problem));
    }

    private static int explainUsage(ParameterException problem, String[] arguments) {
        CommandLine command = problem.getCommandLine();
        if (arguments.length == 0) {
            command.usage(command.getErr());
        } else {
            CommandSpec spec = command.getCommandSpec();
            String cause = problem instanceof UnmatchedArgumentException unmatched
                    ? explainUnknown(unmatched.getUnmatched().get(0), spec)
                    : problem.getMessage() + ".";
            complain(command, cause + " See '" + spec.qualifiedName() + " --help'.");
        }
        return ExitCode.USAGE;
    }

    private static String explainUnknown(String argument, CommandSpec spec) {
        List<String> names = new ArrayList<>(spec.subcommands().keySet());
        names.addAll(spec.optionsMap().keySet());
        return "Unknown argument '" + argument + "'."
                + NearestName.to(argument.split("=", 2)[0], names)
                        .map(name -> " Did you mean '" + name + "'?")
                        .orElse("");
    }

    private static int explainFailure(Exception failure, CommandLine command, ParseResult parsed) {
        if (failure instanceof ConfigurationException configuration) {
            configuration.problems().forEach(problem -> complain(command, problem));
            return ExitCode.USAGE;
        }
        if (failure instanceof StartupException) {
            LoggerFactory.getLogger(Main.class).debug("The start failed", failure);
            complain(command, OneLine.describe(failure));
        } else {
            LoggerFactory.getLogger(Main.class).error("Unexpected failure", failure);
        }
        return ExitCode.FAILED;
    }
}
