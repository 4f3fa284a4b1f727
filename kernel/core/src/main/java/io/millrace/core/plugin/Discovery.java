package io.millrace.core.plugin;

import io.millrace.core.OneLine;
import io.millrace.spi.Plugin;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** One search for plugins, which notes what is wrong and goes on. Used by the starting thread alone. */
final class Discovery {
    /** A plugin that passed the version check, and where it came from. */
    record Found(Plugin plugin, ClassLoader loader, String place) {}

    private static final String CLIENT_ONLY_MARK = "client-only";

    final List<Found> found = new ArrayList<>();
    final List<PluginClassLoader> loaders = new ArrayList<>();
    final List<String> problems = new ArrayList<>();
    private final ClassLoader host;

    Discovery(ClassLoader host) {
        this.host = host;
    }

    void searchClassPath() {
        search(host, "class path");
    }

    void searchFolders(Path parent, boolean skipsClientOnly) {
        try {
            for (Path entry : Files.notExists(parent) ? List.<Path>of() : visibleEntries(parent)) {
                if (Files.isDirectory(entry)) {
                    if (!(skipsClientOnly && Files.exists(entry.resolve(CLIENT_ONLY_MARK)))) {
                        searchFolder(entry);
                    }
                } else if (isJar(entry)) {
                    problems.add(entry + ": each plugin needs a folder of its own. Move the jar into one.");
                }
            }
        } catch (IOException e) {
            problems.add(parent + ": cannot be searched for plugins: " + OneLine.describe(e) + ".");
        }
    }

    private void searchFolder(Path folder) throws IOException {
        int problemsBefore = problems.size();
        List<URL> jars = new ArrayList<>();
        for (Path entry : visibleEntries(folder)) {
            if (isJar(entry)) {
                checkJar(entry);
                jars.add(entry.toUri().toURL());
            }
        }
        if (problems.size() == problemsBefore) {
            var loader = new PluginClassLoader("plugin " + folder.getFileName(), jars, host);
            loaders.add(loader);
            search(loader, folder.toString());
        }
    }

    // A class loader skips a broken jar in silence, and its classes would be missed at some later time.
    private void checkJar(Path jar) {
        try {
            new ZipFile(jar.toFile()).close();
        } catch (IOException e) {
            problems.add(jar + ": not a readable jar (" + OneLine.describe(e) + "). Replace or remove it.");
        }
    }

    private void search(ClassLoader loader, String place) {
        boolean hasProvider = false;
        try (var unused = new ContextLoader(loader)) {
            for (Plugin plugin : ServiceLoader.load(Plugin.class, loader)) {
                hasProvider = true;
                admit(plugin, loader, plugin.getClass().getName() + " (" + place + ")");
            }
        } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
            Throwable cause = e.getCause();
            problems.add(place + ": a plugin cannot be loaded: " + OneLine.describe(cause == null ? e : cause)
                    + ". Repair or remove it.");
            return;
        }
        if (!hasProvider && loader != host) {
            problems.add(place + ": no jar here names a plugin in META-INF/services/" + Plugin.class.getName()
                    + ". Add the plugin's jar or remove the folder.");
        }
    }

    private void admit(Plugin plugin, ClassLoader loader, String place) {
        int version = plugin.spiVersion();
        if (version != Plugin.SPI_VERSION) {
            problems.add(place + ": built for SPI version " + version + ", but this Millrace has version "
                    + Plugin.SPI_VERSION + ". Rebuild it against this release, or remove it.");
        } else if (loader == host) {
            found.add(new Found(plugin, loader, place));
        } else {
            found.add(new Found(ContextLoaderProxy.guard(Plugin.class, plugin, loader), loader, place));
        }
    }

    /** Sorted, so that the same jars always give the same classes. */
    private static List<Path> visibleEntries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !entry.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    private static boolean isJar(Path file) {
        return file.toString().endsWith(".jar");
    }
}
