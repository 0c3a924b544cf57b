package dev.opflip.maven;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.StringReader;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.maven.artifact.DefaultArtifact;
import org.apache.maven.artifact.handler.DefaultArtifactHandler;
import org.apache.maven.execution.DefaultMavenExecutionRequest;
import org.apache.maven.execution.DefaultMavenExecutionResult;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.lifecycle.MavenExecutionPlan;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginManagement;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.repository.LocalRepository;
import org.eclipse.aether.repository.LocalRepositoryManager;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResult;

/** Runs the goal in this JVM, with a script in place of the binary that keeps the requests. */
final class FakeBuild {
    final Path root;
    final MavenSession session;
    final List<Object> log = new ArrayList<>();
    MojoExecution.Source source = MojoExecution.Source.CLI;
    int exitCode;
    private final List<MavenProject> projects = new ArrayList<>();

    @SuppressWarnings("deprecation")
    FakeBuild(Path root) {
        this.root = root;
        DefaultRepositorySystemSession repository = new DefaultRepositorySystemSession().setLocalRepositoryManager(
                fake(LocalRepositoryManager.class, (self, method, arguments) -> new LocalRepository("/local")));
        session = new MavenSession(null, repository, new DefaultMavenExecutionRequest(),
                new DefaultMavenExecutionResult());
    }

    private static <T> T fake(Class<T> type, InvocationHandler answer) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, answer));
    }

    /** The first module is the root. */
    MavenProject module(String name, String pom) throws Exception {
        MavenProject project = new MavenProject(new MavenXpp3Reader().read(
                new StringReader("<project><artifactId>" + name + "</artifactId>" + pom + "</project>")));
        Path folder = root.resolve(name);
        project.setFile(folder.resolve("pom.xml").toFile());
        project.getBuild().setDirectory(folder + "/target");
        project.getBuild().setOutputDirectory(folder + "/classes");
        project.getBuild().setTestOutputDirectory(folder + "/tests");
        project.addTestCompileSourceRoot(folder + "/src");
        project.setArtifact(library("g:" + name + ":1:compile"));
        project.setRemoteArtifactRepositories(emptyList());
        project.setPluginArtifactRepositories(emptyList());
        project.setExecutionRoot(projects.isEmpty());
        projects.add(project);
        session.setProjects(projects);
        session.setAllProjects(projects);
        return project;
    }

    /** {@code group:artifact:version:scope} */
    static DefaultArtifact library(String coordinates) {
        String[] parts = coordinates.split(":");
        DefaultArtifactHandler handler = new DefaultArtifactHandler("jar");
        handler.setAddedToClasspath(true);
        DefaultArtifact jar = new DefaultArtifact(parts[0], parts[1], parts[2], parts[3], "jar", null, handler);
        jar.setFile(new File(parts[1] + "-" + parts[2]));
        return jar;
    }

    FakeBuild define(String name, String value) {
        session.getUserProperties().setProperty(name, value);
        return this;
    }

    /** Returns the requests that this module's turn led to. */
    List<JsonObject> run(MavenProject project) throws Exception {
        Path requests = Files.write(root.resolve("requests"), new byte[0]);
        Files.write(root.resolve("opflip"), asList("#!/bin/sh", "head -n 1 >>'" + requests + "'", "exit " + exitCode));
        session.setCurrentProject(project);
        Plugin plugin = new Plugin();
        plugin.setArtifactId("opflip");
        MojoExecution execution = new MojoExecution(plugin, "mutate", "default") {
            @Override
            public Source getSource() {
                return source;
            }
        };
        MutateMojo mojo = new MutateMojo(fake(RepositorySystem.class, (self, method, all) -> binary(all[1])),
                fake(LifecycleExecutor.class, (self, method, all) -> plan((MavenSession) all[0])), null);
        mojo.setLog(fake(Log.class, (self, method, arguments) -> log.add(arguments[0])));
        for (Field field : MutateMojo.class.getDeclaredFields()) {
            for (Object value : asList(session, project, execution)) {
                if (field.getType().isInstance(value)) {
                    field.setAccessible(true);
                    field.set(mojo, value);
                }
            }
        }
        mojo.execute();
        return Files.readAllLines(requests).stream().map(line -> JsonParser.parseString(line).getAsJsonObject())
                .collect(Collectors.toList());
    }

    /** As Maven does offline. */
    private static MavenExecutionPlan plan(MavenSession of) {
        PluginManagement managed = of.getCurrentProject().getPluginManagement();
        if (managed != null && managed.getPlugins().stream().anyMatch(it -> it.getVersion() == null)) {
            throw new IllegalStateException("Plugin not found in any plugin repository");
        }
        return new MavenExecutionPlan(emptyList(), null);
    }

    private ArtifactResult binary(Object request) {
        return new ArtifactResult(new ArtifactRequest())
                .setArtifact(((ArtifactRequest) request).getArtifact().setFile(root.resolve("opflip").toFile()));
    }

    /** JSON without its quotes or the temporary folder. */
    String brief(Object json) {
        return String.valueOf(json).replace("\"", "").replace(root + "/", "");
    }
}
