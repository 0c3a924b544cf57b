/**
 * What instrumented code calls. Only the boot loader may define a class under {@code java}, so every loader has to
 * delegate to it, even a sandbox that makes its own copy of all other classes.
 */
package java.opflip;
