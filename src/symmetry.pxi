# Suit symmetry. Of the deals that differ only by swapping interchangeable suits, one is worked out for all.

cdef struct Twins:
    int8_t earlier[4]  # for each suit, the nearest earlier one that it can be swapped with, or -1


cdef Twins read_twins(twins) except *:
    cdef Twins read
    for suit in range(4):
        read.earlier[suit] = twins[suit] if 0 <= twins[suit] < suit else -1
    return read


cdef inline bint refine(Twins *twins, Hand cards) noexcept nogil:
    """Whether `cards` stand for their kind: no suit outranks its earlier twin. Suits that now differ are parted."""
    cdef int suit
    for suit in range(1, 4):
        if twins.earlier[suit] >= 0 and lane(cards, suit) != lane(cards, twins.earlier[suit]):
            if lane(cards, suit) > lane(cards, twins.earlier[suit]):
                return False
            twins.earlier[suit] = -1
    return True


cdef inline int count_swaps(Twins twins) noexcept nogil:
    """How many ways the suits can be renamed: a factorial for each chain of twins."""
    cdef int[4] depths = [1, 1, 1, 1]
    cdef int suit, swaps = 1
    for suit in range(1, 4):
        depths[suit] = depths[twins.earlier[suit]] + 1 if twins.earlier[suit] >= 0 else 1
        swaps *= depths[suit]
    return swaps
