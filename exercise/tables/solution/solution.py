def change(cents: int) -> list[int]:
    coins = []
    for coin in (50, 20, 10, 5, 2, 1):
        count, cents = divmod(cents, coin)
        coins += [coin] * count
    return coins


def pay() -> None:
    price, paid = int(input()), int(input())
    print("Coins:", len(change(paid - price)))
