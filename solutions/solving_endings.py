"""Worked solution: each function replaces its namesake in `solving-endings.ipynb`.

`Node` is the notebook's own.
"""

from math import inf
from statistics import mean


def minimax(deal, seat):
    node = Node(deal)  # noqa: F821
    if deal.is_over:
        node.value = deal.against_the_table(seat)
        return node
    for card in deal.legal():
        node.children[card] = minimax(deal.after(card), seat)
    values = [child.value for child in node.children.values()]
    node.value = min(values) if deal.turn == seat else max(values)
    return node


def alpha_beta(deal, seat, alpha=-inf, beta=inf):
    node = Node(deal)  # noqa: F821
    if deal.is_over:
        node.value = deal.against_the_table(seat)
        return node
    node.value = inf if deal.turn == seat else -inf
    for card in deal.legal():
        child = node.children[card] = alpha_beta(deal.after(card), seat, alpha, beta)
        if deal.turn == seat:
            node.value = min(node.value, child.value)
            beta = min(beta, node.value)
        else:
            node.value = max(node.value, child.value)
            alpha = max(alpha, node.value)
        if alpha >= beta:
            break
    return node


def with_table(deal, seat, table, alpha=-inf, beta=inf):
    node = Node(deal)  # noqa: F821
    if deal.is_over:
        node.value = deal.against_the_table(seat)
        return node
    low, high = table.get(deal.key, (-inf, inf))
    if low == high or low >= beta or high <= alpha:
        node.value = low if low >= beta else high
        return node
    node.value = inf if deal.turn == seat else -inf
    for card in deal.legal():
        if deal.turn == seat:
            child = with_table(deal.after(card), seat, table, alpha, min(beta, node.value))
            node.value = min(node.value, child.value)
        else:
            child = with_table(deal.after(card), seat, table, max(alpha, node.value), beta)
            node.value = max(node.value, child.value)
        node.children[card] = child
        if node.value <= alpha if deal.turn == seat else node.value >= beta:
            break
    if node.value > alpha:
        low = node.value
    if node.value < beta:
        high = node.value
    table[deal.key] = low, high
    return node


def average(view):
    deals = view.all_deals()
    return {
        card: mean(alpha_beta(deal.after(card), view.seat).value for deal in deals)
        for card in view.legal
    }
