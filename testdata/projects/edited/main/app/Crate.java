package app;

final class Crate extends Box {
}
