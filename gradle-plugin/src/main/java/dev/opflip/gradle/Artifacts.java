package dev.opflip.gradle;

import dev.opflip.plugin.Binary;
import java.io.File;
import java.util.ResourceBundle;
import java.util.Set;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.ConfigurationContainer;
import org.gradle.api.artifacts.Dependency;
import org.gradle.api.artifacts.dsl.RepositoryHandler;

/** Fetches the binary. */
final class Artifacts {
    private static final String LOCAL = "opflipLocal";

    private Artifacts() {
    }

    /** From where plugins come, or the local Maven repository, or where the project's libraries come. */
    static Set<File> binary(Project project) {
        String version = ResourceBundle.getBundle("dev.opflip.gradle.plugin").getString("version");
        String notation = "dev.opflip:opflip:" + version + ":" + Binary.classifier() + "@exe";
        // A build may forbid a plugin to add to the project's repositories, but not to these.
        RepositoryHandler repositories = project.getBuildscript().getRepositories();
        if (repositories.findByName(LOCAL) == null) {
            project.getRootProject().getBuildscript().getRepositories().stream()
                    .filter(shared -> repositories.findByName(shared.getName()) == null)
                    .filter(shared -> !shared.getName().equals(LOCAL))
                    .forEach(repositories::add);
            repositories.mavenLocal(local -> {
                local.setName(LOCAL);
                local.content(content -> content.includeModule("dev.opflip", "opflip"));
            });
        }
        Set<File> found = resolve(project, project.getBuildscript().getConfigurations(), notation);
        if (found.isEmpty()) {
            found = resolve(project, project.getConfigurations(), notation);
        }
        if (found.isEmpty()) {
            throw new GradleException(Binary.missing(version));
        }
        return found;
    }

    private static Set<File> resolve(Project project, ConfigurationContainer configurations, String notation) {
        Dependency dependency = project.getDependencies().create(notation);
        Configuration configuration = configurations.detachedConfiguration(dependency).setTransitive(false);
        return configuration.getIncoming().artifactView(view -> view.lenient(true)).getFiles().getFiles();
    }
}
