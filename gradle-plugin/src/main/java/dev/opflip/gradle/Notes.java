package dev.opflip.gradle;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.codehaus.groovy.runtime.ResourceGroovyMethods;
import org.gradle.api.Project;
import org.gradle.api.provider.Provider;
import org.gradle.api.services.BuildService;
import org.gradle.api.services.BuildServiceParameters;

/**
 * What tasks leave, under their paths, for later tasks of the same build. It is in the JDK's own types, since each
 * project may have loaded the plugin for itself.
 */
final class Notes {
    /** Lives for one build, even under the configuration cache. */
    public abstract static class Service implements BuildService<BuildServiceParameters.None>,
            Supplier<Map<String, Map<String, Object>>>, AutoCloseable {
        private final Map<String, Map<String, Object>> notes = new ConcurrentHashMap<>();

        @Override
        public Map<String, Map<String, Object>> get() {
            return notes;
        }

        @Override
        public void close() {
            notes.values().stream().map(note -> (File) note.get(FOLDER)).filter(Objects::nonNull)
                    .forEach(ResourceGroovyMethods::deleteDir);
        }
    }

    private static final String FOLDER = "temporaryFolder";

    final Provider<Service> service;

    Notes(Project project) {
        service = project.getGradle().getSharedServices().registerIfAbsent("opflipNotes", Service.class, spec -> { });
    }

    /** For an input that may hold secrets, since Gradle keeps inputs in clear. */
    static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
    }

    Map<String, Map<String, Object>> all() {
        Provider<? extends Supplier<Map<String, Map<String, Object>>>> ofAnyLoader = service;
        return ofAnyLoader.get().get();
    }

    /** Also if the build is cancelled. */
    void deleteAtTheEnd(File folder) {
        all().put(folder.getPath(), Collections.singletonMap(FOLDER, folder));
    }

    List<Object> of(List<String> tasks, String field) {
        return tasks.stream().map(all()::get).filter(Objects::nonNull).map(note -> note.get(field))
                .filter(Objects::nonNull).collect(Collectors.toList());
    }
}
