package dev.opflip.maven;

import dev.opflip.plugin.Binary;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.ArtifactResult;

/** Fetches the binary, from the project's repositories and those of its plugins. */
final class Resolver {
    private final RepositorySystem system;
    private final RepositorySystemSession session;
    private final MavenProject project;

    Resolver(RepositorySystem system, RepositorySystemSession session, MavenProject project) {
        this.system = system;
        this.session = session;
        this.project = project;
    }

    Binary binary(String version) throws MojoExecutionException, IOException {
        Artifact wanted = new DefaultArtifact("dev.opflip", "opflip", Binary.classifier(), "exe", version);
        try {
            ArtifactResult found = system.resolveArtifact(session, new ArtifactRequest(wanted, repositories(), null));
            return Binary.ofArtifact(found.getArtifact().getFile(), new File(project.getBuild().getDirectory()));
        } catch (ArtifactResolutionException failure) {
            throw new MojoExecutionException(Binary.missing(version), failure);
        }
    }

    private List<RemoteRepository> repositories() {
        List<RemoteRepository> all = new ArrayList<>(project.getRemotePluginRepositories());
        project.getRemoteProjectRepositories().stream().filter(one -> !all.contains(one)).forEach(all::add);
        return all;
    }
}
