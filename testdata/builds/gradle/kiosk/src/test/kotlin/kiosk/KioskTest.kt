package kiosk

import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Test

class KioskTest {
    @Test
    fun `sells to adults only`() = assertEquals(listOf(false, true), listOf(3, 30).map(Kiosk()::sellsTo))
}
