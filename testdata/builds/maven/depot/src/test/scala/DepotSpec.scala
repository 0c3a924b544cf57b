class DepotSpec extends org.scalatest.funsuite.AnyFunSuite {
  test("crates")(assert(Depot.crates(24) == 2))

  test("weight", org.scalatest.Tag("Slow"))(assert(Depot.weight(2) == 34))
}
