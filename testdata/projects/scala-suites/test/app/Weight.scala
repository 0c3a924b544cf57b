package app

import org.scalatest.funsuite.{AnyFunSuite, AsyncFunSuite}
import org.scalatest.{DoNotDiscover, Suites, Tag}
import scala.concurrent.Future

@DoNotDiscover
class WeightSpec extends AsyncFunSuite {
  test("weight", Tag("Slow"))(Future(Depot.weight(2)).map(it => assert(it == 34)))
}

class WeightSuites extends Suites(new WeightSpec)

@DoNotDiscover
class WeightInOunces extends AnyFunSuite {
  test("fails")(fail())
}
