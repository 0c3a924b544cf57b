package app

interface Scale {
    suspend fun weigh(): Int

    suspend fun tare()
}

suspend fun weighTwice(scale: Scale): Int {
    scale.tare() // void: killed
    val first = scale.weigh()
    if (first == 0) { // negate: killed
        return -1 // empty: killed
    }
    return first + scale.weigh() // math: killed; empty: killed
}

suspend fun weighOnce(scale: Scale) = scale.weigh() // empty: killed

suspend fun weighAloud(scale: Scale, times: Int): Int {
    val count = times * 2 // math: killed
    java.util.logging.Logger.getGlobal().fine("${scale.weigh()}")
    return count // empty: killed
}

suspend fun reset(scale: Scale) {
    scale.tare() // void: killed
    scale.tare() // void: killed
}

fun later(scale: Scale): suspend () -> Int = {
    scale.weigh() * 2 // math: killed; empty: killed
}

fun steps(first: Int) = sequence {
    yield(first) // void: killed
    yield(first + 1) // math: killed; void: killed
}
