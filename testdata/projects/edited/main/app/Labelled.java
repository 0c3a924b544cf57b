package app;

@Size(5)
final class Labelled {
}
