package app

case class Ticket(zones: Int, holder: String = "anyone") { // empty: killed
  lazy val doubled: Int = zones * 2 // math: killed

  override def toString: String = holder.trim // empty: killed
}

object Even {
  def unapply(zones: Int): Boolean = zones % 2 == 0 // math: killed; negate: killed; true: killed
}

class Holder(val name: String) extends AnyVal {
  def isEmpty: Boolean = name.trim.isEmpty // true: killed; false: killed
}

trait Priced {
  def surcharge(cents: Int): Int = cents + 1 // math: killed; zero: killed
}

object Fares extends Priced {
  var sold: Int = 0

  def cents(ticket: Ticket): Int = {
    assert(ticket.zones > 0)
    val base = ticket.zones * 100 // math: killed
    if (base > 600) 600 // boundary: survived; negate: killed; zero: killed
    else base + 10 // math: killed; zero: killed
  }

  def extra(value: Any): Int = value match {
    case Ticket(zones, _) if zones > 2 => zones - 2 // boundary: killed; negate: killed; math: killed; zero: killed
    case _: Ticket => 7 // zero: killed
    case _ => 9 // zero: killed
  }

  def total(tickets: List[Ticket]): Int = tickets.map(_.zones * 2).sum // math: killed; zero: killed; zero: killed

  def holders(tickets: List[Ticket]): List[String] = tickets.map(_.holder).map(shout) // null: killed; empty: killed; empty: killed

  def shout(text: String): String = text.toUpperCase // empty: killed

  def zones(items: List[Any]): List[Int] =
    for (Ticket(zones, _) <- items) yield zones // null: killed; zero: killed

  def named(pairs: List[(String, Int)]): List[Int] =
    for ((name, zones) <- pairs if name.nonEmpty) yield zones // null: killed; true: killed; false: killed; zero: killed

  def adaptedSum(known: Option[Int], zones: List[Int]): Int = known.getOrElse(zones.sum) // zero: killed; zero: killed

  def first[T](items: List[T]): T = items.head // null: killed

  def cast(value: Any): String = value.asInstanceOf[String] // empty: killed

  def sell(tickets: List[Ticket]): Unit =
    for (ticket <- tickets) sold += ticket.zones // void: killed; math: killed; void: killed
}
