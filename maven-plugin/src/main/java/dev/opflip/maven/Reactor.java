package dev.opflip.maven;

import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.SessionData;

/**
 * What the goal's runs in the modules of one build know of each other. It is kept in the session,
 * in the JDK's own types, since modules need not share the plugin's class loader.
 */
final class Reactor {
    private static final String ALWAYS_RUN = "maven.build.cache.alwaysRunPlugins";
    private static final String GOAL = "opflip-maven-plugin:mutate";

    private final MavenSession session;
    private final MojoExecution execution;
    private final Map<MavenProject, Map<String, Object>> described;
    /** Each module that the goal has seen, and whether it still waits for its dependents' tests. */
    private final Map<MavenProject, Boolean> seen;
    private final Map<File, MavenProject> reportDirs;

    Reactor(MavenSession session, MojoExecution execution) {
        this.session = session;
        this.execution = execution;
        described = shared("described");
        seen = shared("seen");
        reportDirs = shared("reportDirs");
        // The build cache must not restore the later modules, since one of them reports on the whole build.
        session.getUserProperties().merge(ALWAYS_RUN, GOAL, (own, ours) ->
                own.toString().contains(GOAL) ? own : own + "," + ours);
    }

    @SuppressWarnings("unchecked")
    private <K, V> Map<K, V> shared(String name) {
        SessionData data = session.getRepositorySession().getData();
        String key = "opflip:" + execution.getExecutionId() + ":" + name;
        data.set(key, null, new ConcurrentHashMap<K, V>());
        return (Map<K, V>) data.get(key);
    }

    /** With {@code -pl}, it need not be among the modules that are built. */
    MavenProject root() {
        return session.getAllProjects().stream().filter(MavenProject::isExecutionRoot).findFirst()
                .orElse(session.getTopLevelProject());
    }

    boolean isAlone() {
        return session.getProjects().size() == 1;
    }

    /** Where one folder is given for all modules, the first has it and the others get subfolders. */
    File claimReportDir(MavenProject project, File given) {
        File folder = given == null ? new File(project.getBuild().getDirectory(), "opflip-reports") : given;
        boolean isFree = reportDirs.computeIfAbsent(folder, key -> project) == project;
        return isFree ? folder : new File(folder, project.getArtifactId());
    }

    /** {@code module} is null for one that is skipped. */
    boolean isLastAfterAdding(MavenProject project, Map<String, Object> module, boolean waits) {
        synchronized (seen) {
            if (module != null) {
                described.put(project, module);
            }
            seen.put(project, waits);
            return unseen().allMatch(other -> session.getResult().getBuildSummary(other) != null);
        }
    }

    /** Those that the build has finished without the goal, as when a cache has restored them. */
    List<String> missing() {
        return unseen().map(MavenProject::getArtifactId).collect(Collectors.toList());
    }

    private Stream<MavenProject> unseen() {
        return session.getProjects().stream().filter(project -> runsTheGoal(project) && !seen.containsKey(project));
    }

    private boolean runsTheGoal(MavenProject project) {
        Plugin plugin = project.getPlugin(execution.getPlugin().getKey());
        return execution.getSource() == MojoExecution.Source.CLI || plugin != null
                && plugin.getExecutions().stream().anyMatch(bound -> bound.getId().equals(execution.getExecutionId())
                        && isPhase(bound.getPhase()));
    }

    /** People switch an execution off with any name that is no phase, such as none, never or nothing at all. */
    private static boolean isPhase(String name) {
        return name == null || name.matches("(.*[-:])?(validate|initialize|sources|resources|compile|classes|test"
                + "|package|verify|install|deploy|site)");
    }

    Map<String, Object> moduleOf(MavenProject project) {
        return described.get(project);
    }

    /** In the order of the build. */
    List<Map<String, Object>> modulesExcept(Map<String, Object> one) {
        return session.getProjects().stream().map(described::get).filter(other -> other != null && other != one)
                .collect(Collectors.toList());
    }

    List<Map<String, Object>> waitingModules() {
        return session.getProjects().stream().filter(project -> seen.getOrDefault(project, false))
                .map(described::get).filter(Objects::nonNull).collect(Collectors.toList());
    }
}
