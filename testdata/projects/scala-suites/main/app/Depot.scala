package app

object Depot {
  def crates(bottles: Int): Int = bottles / 12 // math: killed; zero: killed

  def pallets(crates: Int): Int = crates / 40 // math: killed; zero: killed

  def deposit(crates: Int): Int = crates * 150 // math: killed; zero: killed

  def weight(crates: Int): Int = crates * 17 // math: killed; zero: killed

  def lorries(pallets: Int): Int = pallets / 30 // math: killed; zero: killed

  def rent(days: Int): Int = days * 9 // math: survived; zero: survived

  def fine(days: Int): Int = days * 4 // math: no-coverage; zero: no-coverage

  def racks(crates: Int): Int = crates * 3 // math: killed; zero: killed

  def labels(crates: Int): Int = crates * 5 // math: survived; zero: survived

  def doors(halls: Int): Int = halls * 2 // math: killed; zero: killed
}
