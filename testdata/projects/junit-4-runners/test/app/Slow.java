package app;

public interface Slow {
}
