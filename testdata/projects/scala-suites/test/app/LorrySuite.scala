package app

class LorrySuite extends munit.FunSuite {
  test("lorries")(assertEquals(Depot.lorries(60), 2))
}
