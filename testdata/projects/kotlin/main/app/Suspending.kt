package app

interface Scale {
    suspend fun weigh(): Int

    suspend fun tare()
}

suspend fun weighTwice(scale: Scale): Int {
    scale.tare()
    val first = scale.weigh()
    if (first == 0) { // negate: killed
        return -1 // null: killed
    }
    return first + scale.weigh() // math: killed; null: killed
}

suspend fun weighOnce(scale: Scale) = scale.weigh() // null: killed

suspend fun reset(scale: Scale) {
    scale.tare()
    scale.tare()
}

fun later(scale: Scale): suspend () -> Int = {
    scale.weigh() * 2 // math: killed; null: killed
}

fun steps(first: Int) = sequence {
    yield(first)
    yield(first + 1) // math: killed
}
