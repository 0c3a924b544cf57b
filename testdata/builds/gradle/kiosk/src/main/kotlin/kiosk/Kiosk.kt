package kiosk

class Kiosk {
    fun sellsTo(age: Int) = age > 17

    fun change(paid: Int, price: Int) = paid - price
}
