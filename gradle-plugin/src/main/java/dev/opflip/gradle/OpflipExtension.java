package dev.opflip.gradle;

import org.gradle.api.provider.ListProperty;

/** The {@code opflip} block. What a project leaves unset comes from the projects above it. */
public abstract class OpflipExtension extends OptionProperties {
    /** The names of the test tasks whose tests count, where a project has them; by default the usual one. */
    public abstract ListProperty<String> getTestTasks();
}
