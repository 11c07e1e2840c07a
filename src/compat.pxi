# What the drop-ins need to be fast: Cactus Kev's card ints, his ranks from 1 to 7462, and shuffles.

cdef extern from *:
    """
    /* The value of an exact int that could be a card, and otherwise that or -1. A card fits in one 30-bit digit. */
    static inline long small_value(PyObject *number)
    {
    #if defined(PYPY_VERSION) || PYLONG_BITS_IN_DIGIT != 30
        int overflow;
        return PyLong_AsLongAndOverflow(number, &overflow);
    #elif PY_VERSION_HEX >= 0x030C0000
        PyLongObject *digits = (PyLongObject *)number;
        return PyUnstable_Long_IsCompact(digits) ? (long)PyUnstable_Long_CompactValue(digits) : -1;
    #else
        return Py_SIZE(number) == 1 ? (long)((PyLongObject *)number)->ob_digit[0] : -1;
    #endif
    }
    """
    long small_value(PyObject *number)
    bint unlikely(bint)

cdef struct KevCard:
    long value
    Hand bit

cdef KevCard KEV_CARDS[256]  # by the second byte of the int, which holds the suit and the rank
cdef uint16_t WEAKER_SETS[ALL_RANKS + 1]  # how many sets of as many ranks are weaker, straights aside

# By shape: the rank of its weakest hand, and how many sets of kickers go with each set of made ranks.
# A straight's one kicker is its top, and the three ranks below the five top none.
cdef int WEAKEST[9]
cdef int KICKER_SETS[9]
WEAKEST = [7462, 6185, 3325, 2467, 1609 + 3, 1599, 322, 166, 10 + 3]
KICKER_SETS = [0, 220, 11, 66, 0, 0, 12, 12, 0]


cdef void fill_kev_tables() noexcept:
    cdef int primes[13]
    cdef uint16_t seen[14]
    cdef int card, rank, key, ranks
    primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41]
    KEV_CARDS[0].value = -1  # the other empty slots hold 0, and only this one is asked about 0
    for card in range(MAX_CARDS):
        rank = card // 4
        key = 0x80 >> card % 4 | rank
        KEV_CARDS[key] = KevCard(value=0x10000 << rank | key << 8 | primes[rank], bit=CARD_BITS[card])
    memset(seen, 0, sizeof(seen))
    for ranks in range(ALL_RANKS + 1):
        WEAKER_SETS[ranks] = seen[size_of(ranks)]
        seen[size_of(ranks)] += not straight_tops(ranks, STANDARD.low_ace)


fill_kev_tables()


cdef inline Ranks close_gap(Ranks ranks, Ranks gap) noexcept nogil:
    """Moves the ranks above `gap` down by one. With no gap, none moves."""
    return ranks - ((ranks & ~(gap - 1)) >> 1)


cdef inline int kev_rank_of(int32_t score) noexcept nogil:
    """Counts the weaker hands of the same shape. Kickers are counted among the ranks that are not made."""
    cdef int place = score >> 26
    cdef Ranks made = score >> 13 & ALL_RANKS
    cdef Ranks kickers = close_gap(close_gap(score & ALL_RANKS, without_lowest(made)), lowest(made))
    return WEAKEST[place] - WEAKER_SETS[made] * KICKER_SETS[place] - WEAKER_SETS[kickers]


cdef inline int add_kev_run(Hand *hand, PyObject **items, int size) noexcept:
    cdef Hand either = hand[0], total = hand[0]
    cdef const KevCard *card
    cdef long value
    cdef int index
    for index in range(size):
        if unlikely(not PyLong_CheckExact(items[index])):
            return NOT_PLAIN
        value = small_value(items[index])
        card = &KEV_CARDS[<uint8_t>(value >> 8)]
        if unlikely(card.value != value):
            return NOT_PLAIN
        either |= card.bit
        total += card.bit
    hand[0] = either
    return size if total == either else NOT_PLAIN  # a repeat carries in the sum


cdef inline int add_kev_items(Hand *hand, PyObject *cards) noexcept:
    """The number of card ints in a list or tuple, or NOT_PLAIN if it holds anything else, a repeat or over seven."""
    cdef PyObject **items = PySequence_Fast_ITEMS(cards)
    cdef Py_ssize_t size = Py_SIZE(cards)
    if size == 2:  # the compiler unrolls the usual sizes
        return add_kev_run(hand, items, 2)
    if size == 5:
        return add_kev_run(hand, items, 5)
    return add_kev_run(hand, items, <int>size) if size <= 7 else NOT_PLAIN


cdef inline int add_kev_cards(Hand *hand, cards) except -1:
    if LISTS_CAN_CHANGE and type(cards) is list:
        copy = cards[:8]
        return add_kev_items(hand, <PyObject *>copy)
    return add_kev_items(hand, <PyObject *>cards) if type(cards) is list or type(cards) is tuple else NOT_PLAIN


cdef inline int kev_high(hand, board) except -1:
    cdef Hand cards = 0
    cdef int size = add_kev_cards(&cards, hand)
    size += add_kev_cards(&cards, board)
    return kev_rank_of(score_high_of_size(cards, size, &STANDARD)) if 5 <= size <= 7 else 0


cdef int kev_omaha(hand, board) except -1:
    cdef Hand hole = 0, cards
    if not 4 <= add_kev_cards(&hole, hand) <= 6:
        return 0
    cards = hole
    return kev_rank_of(score_omaha(hole, cards ^ hole, NULL)) if 3 <= add_kev_cards(&cards, board) <= 5 else 0


def kev_rank(cards):
    """The rank of five to seven distinct card ints in a list or tuple, or 0 for anything else."""
    return kev_high(cards, ())


cdef class TreysBase:
    """Answers plain calls of `evaluate` while nothing has been customised, and leaves the rest to a subclass."""

    cdef public bint _standard_table, _standard_steps

    def evaluate(self, hand, board):
        """The rank of the best five of five to seven cards, from 1 for a royal flush to 7462."""
        cdef int rank = kev_high(hand, board) if self._standard_table and self._standard_steps else 0
        return <object>rank if rank else self._evaluate_in_steps(hand, board)


cdef class DeucesBase(TreysBase):
    """The same, with deuces' name for the first argument."""

    def evaluate(self, cards, board):
        """The rank of the best five of five to seven cards, from 1 for a royal flush to 7462."""
        cdef int rank = kev_high(cards, board) if self._standard_table and self._standard_steps else 0
        return <object>rank if rank else self._evaluate_in_steps(cards, board)


cdef class OmahaBase(TreysBase):
    """The same for Omaha, which takes none of the steps that a subclass can replace."""

    def evaluate(self, hand, board):
        """The rank of the best two cards of the hand with three of the board, from 1 to 7462."""
        cdef int rank = kev_omaha(hand, board) if self._standard_table else 0
        return <object>rank if rank else self._evaluate_in_steps(hand, board)


cdef extern from "Python.h":
    ctypedef struct PyMethodDescrObject:
        PyMethodDef *d_method
    PyTypeObject PyMethodDescr_Type
    object PyDescr_NewMethod(PyTypeObject *cls, PyMethodDef *definition)


def adopt_evaluate(type cls not None):
    """Makes the inherited `evaluate` the class's own: the interpreter's quickest call is for that exact class."""
    method = cls.evaluate
    if Py_TYPE(method) != &PyMethodDescr_Type or not issubclass(cls, method.__objclass__):
        raise TypeError("the class must inherit its evaluate from the backend")
    cls.evaluate = PyDescr_NewMethod(<PyTypeObject *>cls, (<PyMethodDescrObject *>method).d_method)


cdef inline void swap_items(list unshared, Py_ssize_t first, Py_ssize_t second) noexcept:
    cdef PyObject **items = PySequence_Fast_ITEMS(<PyObject *>unshared)
    items[first], items[second] = items[second], items[first]


def shuffled_as_random(cards, getrandbits):
    """A new list in the order that `random.shuffle` would give, leaving its generator in the same state."""
    cdef list deck = list(cards)
    cdef size_t pick, size
    for size in range(len(deck), 1, -1):
        width = highest_index(<uint32_t>size) + 1
        pick = size
        while pick >= size:
            pick = getrandbits(width)
        swap_items(deck, size - 1, pick)
    return deck


def shuffled_by_bytes(cards, bytes noise not None):
    """A new list of up to 52 cards, in the order that 32 random bytes spell.

    The bytes are a fraction. Multiplied by the number of cards left, its whole part picks one and the rest goes on.
    """
    cdef list deck = list(cards)
    if len(noise) != 32 or len(deck) > MAX_CARDS:
        raise ValueError("32 bytes shuffle up to 52 cards")
    cdef const uint8_t *at = noise
    cdef uint64_t limbs[8]
    cdef uint64_t carry, size
    cdef int limb
    memset(limbs, 0, sizeof(limbs))
    for limb in range(32):
        limbs[limb // 4] |= <uint64_t>at[limb] << 8 * (limb % 4)
    for size in range(len(deck), 1, -1):
        carry = 0
        for limb in range(8):
            carry += limbs[limb] * size
            limbs[limb] = <uint32_t>carry
            carry >>= 32
        swap_items(deck, size - 1, carry)
    return deck
