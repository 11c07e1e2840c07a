# Reads plain, valid cards with no allocation. It never raises: anything else is left to cpoker._inputs.

cdef extern from *:
    """
    #ifdef Py_GIL_DISABLED
    #define LISTS_CAN_CHANGE 1
    #else
    #define LISTS_CAN_CHANGE 0
    #endif
    """
    const bint LISTS_CAN_CHANGE
    bint PyList_CheckExact(PyObject *)
    bint PyTuple_CheckExact(PyObject *)
    bint PyLong_CheckExact(PyObject *)
    bint PyUnicode_CheckExact(PyObject *)
    bint PyUnicode_IS_COMPACT_ASCII(PyObject *)
    Py_ssize_t PyUnicode_GET_LENGTH(PyObject *)
    const uint8_t *PyUnicode_1BYTE_DATA(PyObject *)
    long PyLong_AsLongAndOverflow(PyObject *, int *)
    Py_ssize_t Py_SIZE(PyObject *)
    PyObject **PySequence_Fast_ITEMS(PyObject *)

cdef struct Pile:
    Hand hand
    int size
    uint8_t ids[MAX_CARDS]

cdef enum:
    NOT_PLAIN = 64  # larger than any id, alone or added to another part

cdef Py_ssize_t MAX_TEXT = _text.MAX_TEXT
cdef uint8_t RANK_PART[128]
cdef uint8_t SUIT_PART[128]
RANK_PART = [4 * _text.RANKS.find(chr(code).upper()) % (NOT_PLAIN + 4) for code in list(range(128))]
SUIT_PART = [_text.SUITS.find(chr(code).lower()) % (NOT_PLAIN + 1) for code in list(range(128))]


cdef inline bint add_card(Pile *pile, unsigned long card) noexcept nogil:
    """Refuses a repeat, which also keeps the pile within 52 cards."""
    if card >= MAX_CARDS or pile.hand & CARD_BITS[card]:
        return False
    pile.hand |= CARD_BITS[card]
    pile.ids[pile.size] = <uint8_t>card
    pile.size += 1
    return True


cdef inline bint add_text(Pile *pile, PyObject *text) noexcept:
    """Cards such as "As", run together or apart by spaces and commas."""
    if not PyUnicode_IS_COMPACT_ASCII(text) or PyUnicode_GET_LENGTH(text) > MAX_TEXT:
        return False
    cdef const uint8_t *at = PyUnicode_1BYTE_DATA(text)
    cdef const uint8_t *end = at + PyUnicode_GET_LENGTH(text)
    cdef Hand hand = pile.hand  # a local stays in a register
    cdef int card, size = pile.size
    while at < end:
        card = RANK_PART[at[0]] + SUIT_PART[at[1]]  # at[1] is at worst the closing NUL
        if card < MAX_CARDS and not hand & CARD_BITS[card]:
            hand |= CARD_BITS[card]
            pile.ids[size] = <uint8_t>card
            size += 1
            at += 2
        elif at[0] == c" " or at[0] == c",":
            at += 1
        else:
            return False
    pile.hand, pile.size = hand, size
    return True


cdef inline bint add_item(Pile *pile, PyObject *item) noexcept:
    cdef int overflow, size = pile.size
    if item.ob_type == <PyTypeObject *>Card:
        return add_card(pile, (<Card>item).id)
    if PyLong_CheckExact(item):
        return add_card(pile, <unsigned long>PyLong_AsLongAndOverflow(item, &overflow))
    return PyUnicode_CheckExact(item) and add_text(pile, item) and pile.size > size


cdef inline bint add_items(Pile *pile, PyObject *sequence) noexcept:
    cdef PyObject **items = PySequence_Fast_ITEMS(sequence)
    cdef Py_ssize_t index
    for index in range(Py_SIZE(sequence)):
        if not add_item(pile, items[index]):
            return False
    return True


cdef int read_plain(Pile *pile, cards) except -1:
    """Whether `cards` could be read into the pile. It takes nothing from an iterator."""
    pile.hand = pile.size = 0
    if PyTuple_CheckExact(<PyObject *>cards) or PyList_CheckExact(<PyObject *>cards) and not LISTS_CAN_CHANGE:
        return add_items(pile, <PyObject *>cards)
    if PyUnicode_CheckExact(<PyObject *>cards):
        return add_text(pile, <PyObject *>cards)
    if type(cards) is Cards:
        pile[0] = (<Cards>cards).pile
        return True
    return read_copy(pile, cards)


cdef int read_copy(Pile *pile, cards) except -1:
    """A row of an array, or a list that another thread could change as it is read."""
    if type(cards) is list:
        copy = cards[:MAX_CARDS + 1]
    elif strcmp(Py_TYPE(cards).tp_name, "numpy.ndarray") == 0 and cards.ndim == 1 and cards.dtype.kind in "iu":
        copy = cards[:MAX_CARDS + 1].tolist()
    else:
        return False
    return add_items(pile, <PyObject *>copy)


cdef int add_piece(Pile *pile, piece) except -1:
    """One argument of Cards(): a card, or several."""
    cdef Pile more
    if not read_plain(&more, piece):
        return not PyUnicode_CheckExact(<PyObject *>piece) and add_item(pile, <PyObject *>piece)
    for index in range(more.size):
        if not add_card(pile, more.ids[index]):
            return False
    return True


cdef inline bint add_card_objects(Pile *pile, PyObject *cards) noexcept:
    """Up to seven Card objects in a list or tuple. It leaves out the ids, so that all stays in registers."""
    if not (PyTuple_CheckExact(cards) or PyList_CheckExact(cards) and not LISTS_CAN_CHANGE) or Py_SIZE(cards) > 7:
        return False
    cdef PyObject **items = PySequence_Fast_ITEMS(cards)
    cdef Hand either = pile.hand, total = pile.hand
    cdef Py_ssize_t index
    for index in range(Py_SIZE(cards)):
        if items[index].ob_type != <PyTypeObject *>Card:
            return False
        either |= (<Card>items[index]).bit
        total += (<Card>items[index]).bit
    if total != either:  # a repeat carries in the sum
        return False
    pile.hand = either
    pile.size += <int>Py_SIZE(cards)
    return True


cdef inline int read_unordered(Pile *pile, cards) except -1:
    """As read_plain, but the ids may be left out."""
    pile.hand = pile.size = 0
    return add_card_objects(pile, <PyObject *>cards) or read_plain(pile, cards)


cdef Hand hand_of(ids) except? 0:
    """Ids that cpoker._inputs has checked."""
    cdef Pile pile
    if not read_plain(&pile, ids):
        raise SystemError("unchecked cards reached the core")
    return pile.hand
