package org.jspecify.annotations;

public @interface NullUnmarked {}
