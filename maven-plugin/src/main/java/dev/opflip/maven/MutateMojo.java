package dev.opflip.maven;

import com.google.gson.Gson;
import dev.opflip.plugin.Binary;
import dev.opflip.plugin.Ending;
import dev.opflip.plugin.Fields;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;

/** Mutation-tests each module with the tests that Surefire runs, and reports on the whole build. */
@Mojo(name = "mutate", defaultPhase = LifecyclePhase.VERIFY, requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
public final class MutateMojo extends OptionsMojo {
    private final RepositorySystem repositories;
    private final LifecycleExecutor lifecycle;
    private final BuildPluginManager plugins;

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private MavenSession session;

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    private MavenProject project;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    private MojoExecution execution;

    @Inject
    public MutateMojo(RepositorySystem repositories, LifecycleExecutor lifecycle, BuildPluginManager plugins) {
        this.repositories = repositories;
        this.lifecycle = lifecycle;
        this.plugins = plugins;
    }

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        UserOptions options = new UserOptions(byName(), session, execution);
        Reactor reactor = new Reactor(session, execution);
        Resolver resolver = new Resolver(repositories, session.getRepositorySession(), project);
        Suites suites = options.skip ? null : new Suites(session, lifecycle, plugins);
        Map<String, Object> module = null;
        if (options.skip) {
            getLog().info("Passing over " + project.getArtifactId() + ": opflip is skipped");
        } else if (suites.areSkipped() && !options.crossModule) {
            getLog().info("Passing over " + project.getArtifactId() + ": its tests are skipped");
        } else {
            File reportDir = reactor.claimReportDir(project, options.reportDir);
            module = Modules.describe(project, options, reportDir, suites.record((command, suite, folder) -> {
                Fields request = request(reactor,
                        Modules.describe(project, options, reportDir, Collections.singletonList(suite)));
                List<String> answer = new ArrayList<>();
                call(options, resolver, it -> it.record(command, json(request), folder, answer::add, getLog()::error));
                return String.join("", answer);
            }, getLog()));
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
        for (Map<String, Object> module : reactor.waitingModules()) {
            call(request(reactor, module).put("others", reactor.modulesExcept(module)), options, resolver);
        }
        if (!reactor.isAlone() && !reactor.modulesExcept(null).isEmpty()) {
            MavenProject root = reactor.root();
            Map<String, Object> whole = reactor.moduleOf(root);
            if (whole == null) {
                File reports = reactor.claimReportDir(root, null);
                whole = Modules.describe(root, options, reports, Collections.emptyList());
            }
            call(request(reactor, whole).put("parts", reactor.modulesExcept(whole)).list("missing", reactor.missing())
                    .put("crossModule", !reactor.waitingModules().isEmpty()), options, resolver);
        }
    }

    private static Fields request(Reactor reactor, Map<String, Object> module) {
        return new Fields().text("tool", "maven").text("root", reactor.root().getBasedir())
                .text("maven", new File(System.getProperty("maven.home"), "bin/mvn"))
                .put("alone", reactor.isAlone()).put("module", module);
    }

    private static String json(Fields request) {
        return new Gson().toJson(request.toMap());
    }

    private void call(Fields request, UserOptions options, Resolver resolver)
            throws MojoExecutionException, MojoFailureException {
        // A run takes every core, so under -T one waits for another.
        synchronized (MutateMojo.class) {
            // Maven 4 puts a prefix before each line of System.out.
            PrintStream verbatim = new PrintStream(new FileOutputStream(FileDescriptor.out), true);
            call(options, resolver, it -> it.run(json(request), getLog()::info, getLog()::error, verbatim));
        }
    }

    private void call(UserOptions options, Resolver resolver, Binary.Call call)
            throws MojoExecutionException, MojoFailureException {
        Ending ending;
        try {
            ending = call.on(options.executable == null
                    ? resolver.binary(execution.getVersion()) : new Binary(options.executable));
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
