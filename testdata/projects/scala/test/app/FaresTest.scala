package app

import org.junit.Assert.assertEquals
import org.junit.Test

class FaresTest {
  @Test def tickets(): Unit = {
    assertEquals(6, Ticket(3).doubled)
    assertEquals("anyone", Ticket(3).toString)
  }

  @Test def fares(): Unit = {
    assertEquals(List(110, 600), List(1, 7).map(zones => Fares.cents(Ticket(zones))))
    assertEquals(List(1, 7, 9), List(Ticket(3), Ticket(2), "").map(Fares.extra))
    assertEquals(6, Fares.total(List(Ticket(3))))
    assertEquals(List("ANYONE"), Fares.holders(List(Ticket(3))))
    assertEquals(List(3), Fares.zones(List(Ticket(3), "")))
    assertEquals(List(2), Fares.named(List("a" -> 2, "" -> 3)))
    assertEquals(3, Fares.adaptedSum(None, List(1, 2)))
    assertEquals(List(true, false), List(4, 3).map(Even.unapply))
    assertEquals(List(true, false), List(" ", "a").map(new Holder(_).isEmpty))
    assertEquals("a", Fares.cast("a"))
    assertEquals("a", Fares.first(List("a")))
    assertEquals(2, Fares.surcharge(1))
  }

  @Test def sales(): Unit = {
    val before = Fares.sold
    Fares.sell(List(Ticket(3)))
    assertEquals(before + 3, Fares.sold)
  }
}
