fun fare(miles: Int): Int = miles * 3
