module shop.prices {
    exports shop.prices;
}
