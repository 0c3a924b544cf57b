object Depot {
  def crates(bottles: Int): Int = bottles / 12

  def weight(crates: Int): Int = crates * 17
}
