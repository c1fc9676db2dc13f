# Objects, inheritance and exceptions.
class Overdrawn(Exception):
    pass


class Account:
    def __init__(self, owner):
        self.owner = owner
        self.balance = 0
        self.history = []

    def add(self, amount):
        if self.balance + amount < 0:
            raise Overdrawn(self.owner)
        self.balance += amount
        self.history.append(amount)
        if len(self.history) > 5:
            self.history.pop(0)


class Savings(Account):
    def add(self, amount):
        super().add(amount + self.balance // 100)
        self.balance = min(self.balance, 500)


accounts = [Account("Ada"), Savings("Bo"), Account("Cy"), Savings("Di")]
refused = 0
for turn in range(5000):
    for number, account in enumerate(accounts):
        try:
            account.add((turn * 7 + number) % 41 - 22)
        except Overdrawn:
            refused += 1 + isinstance(account, Savings)
print("done", refused)
