package dev.opflip.maven;

import com.google.gson.Gson;
import dev.opflip.plugin.Binary;
import dev.opflip.plugin.Ending;
import dev.opflip.plugin.Fields;
import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;

/** Mutation-tests each module with the tests that Surefire runs, and reports on the whole build. */
@Mojo(name = "mutate", defaultPhase = LifecyclePhase.VERIFY, requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
public final class MutateMojo extends OptionsMojo {
    private final RepositorySystem repositories;
    private final ToolchainManager toolchains;

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private MavenSession session;

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    private MavenProject project;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    private MojoExecution execution;

    @Inject
    public MutateMojo(RepositorySystem repositories, ToolchainManager toolchains) {
        this.repositories = repositories;
        this.toolchains = toolchains;
    }

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        UserOptions options = new UserOptions(byName(), session.getUserProperties(), project.getBasedir());
        Reactor reactor = new Reactor(session, execution);
        Resolver resolver = new Resolver(repositories, session.getRepositorySession(), project);
        Expressions expressions = new Expressions(new PluginParameterExpressionEvaluator(session, execution));
        List<Surefire> executions = Surefire.executionsOf(project, expressions);
        Map<String, Object> module = null;
        if (options.skip) {
            getLog().info("Passing over " + project.getArtifactId() + ": opflip is skipped");
        } else if (executions.isEmpty() && !options.crossModule) {
            getLog().info("Passing over " + project.getArtifactId() + ": its tests are skipped");
        } else {
            Suites suites = new Suites(session, project, resolver, toolchains);
            module = Modules.describe(project, options, reactor.claimReportDir(project, options.reportDir),
                    suites.describe(executions));
            if (!options.crossModule) {
                call(request(reactor, module), options, resolver);
            }
        }
        if (reactor.isLastAfterAdding(project, module, options.crossModule)) {
            finishBuild(reactor, options, resolver);
        }
    }

    /** Only now are the tests of every dependent module compiled and described. */
    private void finishBuild(Reactor reactor, UserOptions options, Resolver resolver)
            throws MojoExecutionException, MojoFailureException {
        List<Map<String, Object>> modules = reactor.modules();
        for (Map<String, Object> module : reactor.waitingModules()) {
            List<?> others = modules.stream().filter(other -> other != module).collect(Collectors.toList());
            call(request(reactor, module).put("others", others), options, resolver);
        }
        if (!reactor.isAlone() && !modules.isEmpty()) {
            MavenProject root = reactor.root();
            Map<String, Object> whole = reactor.moduleOf(root);
            if (whole == null) {
                File reports = reactor.claimReportDir(root, null);
                whole = Modules.describe(root, options, reports, Collections.emptyList());
            }
            call(request(reactor, whole).list("reports", reactor.reportDirsExcept(whole)), options, resolver);
        }
    }

    private static Fields request(Reactor reactor, Map<String, Object> module) {
        return new Fields().text("tool", "maven").text("root", reactor.root().getBasedir())
                .put("alone", reactor.isAlone()).put("module", module);
    }

    private void call(Fields request, UserOptions options, Resolver resolver)
            throws MojoExecutionException, MojoFailureException {
        Ending ending;
        try {
            Binary binary = options.executable == null
                    ? resolver.binary(execution.getVersion()) : new Binary(options.executable);
            // A run takes every core, so under -T one waits for another.
            synchronized (MutateMojo.class) {
                ending = binary.run(new Gson().toJson(request.toMap()), getLog()::info, getLog()::error);
            }
        } catch (IOException failure) {
            throw new MojoExecutionException("Cannot run opflip: " + failure.getMessage(), failure);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new MojoExecutionException("opflip was interrupted", interrupt);
        }
        if (ending.isVerdictOnTheProject()) {
            throw new MojoFailureException(ending.message());
        } else if (!ending.isSuccess()) {
            throw new MojoExecutionException(ending.message());
        }
    }
}
