package app

enum class Speed { SLOW, FAST }

sealed interface Route
object Road : Route
class Air(val stops: Int) : Route

fun days(speed: Speed) = when (speed) {
    Speed.SLOW -> 5
    Speed.FAST -> 1
} // zero: killed

fun daysIfKnown(speed: Speed?) = when (speed) {
    Speed.SLOW -> 5 // negate: killed
    else -> 1
} // zero: killed

fun legs(route: Route) = when (route) {
    Road -> 1 // negate: killed
    is Air -> route.stops + 1 // math: killed
} // zero: killed

fun zone(country: String) = when (country) {
    "fr", "de" -> 1
    "us" -> 2
    else -> 3
} // zero: killed

fun checkedLegs(route: Route): Int {
    if (route is Air) return route.stops // negate: killed; zero: killed
    throw IllegalStateException()
}

fun total(weights: List<Int>, extras: IntArray): Int {
    var sum = 0
    for (weight in weights) {
        sum += weight // math: killed
    }
    for (extra in extras) {
        sum += extra // math: killed
    }
    return sum // zero: killed
}

fun series(last: Int): Int {
    var sum = 0
    for (step in 1..last) {
        sum += step // math: killed
    }
    for (step in 1 until last) { // boundary: killed
        sum += step // math: killed
    }
    for (step in last downTo 2) { // boundary: killed
        sum += step // math: killed
    }
    return sum // zero: killed
}

fun countUp(last: Int): Int {
    var sum = 0
    var step = 1
    while (step < last) { // boundary: killed; negate: detected
        sum += step // math: killed
        step++ // increment: detected
    }
    return sum // zero: killed
}
