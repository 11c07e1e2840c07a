# Single hands and showdowns. These are exported as they stand, since a Python wrapper would double their cost.


cdef inline bint hand_fits(const Game *game, const Pile *hole, const Pile *board) noexcept nogil:
    return not (hole.hand & board.hand | (hole.hand | board.hand) & ~game.deck) and sizes_fit(
        game, hole.size, board.size
    )


def evaluate(cards, board=(), *, game="holdem", bint low=False):
    """The score of the best hand that `cards` make with `board`. Higher wins, and equal ties."""
    cdef const Game *rules = find_game(game, low)
    cdef Pile hole, shared
    if not (read_unordered(&hole, cards) and read_unordered(&shared, board) and hand_fits(rules, &hole, &shared)):
        _, cards, board = _inputs.read_hand(cards, board, game, low)
        hole.hand, shared.hand = hand_of(cards), hand_of(board)
    return score_in(rules, low, hole.hand, shared.hand)


cdef extern from "Python.h":
    ctypedef void *PyCFunction
    ctypedef struct PyMethodDef:
        PyCFunction ml_meth
        int ml_flags
    ctypedef struct PyCFunctionObject:
        PyMethodDef *m_ml
    enum: METH_FASTCALL, METH_KEYWORDS
    object PyCFunction_NewEx(PyMethodDef *definition, module, module_name)
    object PyObject_Vectorcall(function, PyObject **arguments, size_t count, PyObject *names)

cdef object evaluate_in_general = evaluate


cdef inline bint add_common(Pile *pile, PyObject *cards) noexcept:
    return add_text(pile, cards) if PyUnicode_CheckExact(cards) else add_card_objects(pile, cards)


cdef object evaluate_entry(PyObject *module, PyObject **arguments, Py_ssize_t count, PyObject *names):
    """Takes the commonest calls, of hold'em as text or Card objects, ahead of the parsing of arguments."""
    cdef Pile pile
    pile.hand = pile.size = 0
    if names == NULL and 1 <= count <= 2 and add_common(&pile, arguments[0]):
        if (count == 1 or add_common(&pile, arguments[1])) and 1 <= pile.size <= 7:
            return score_high_of_size(pile.hand, pile.size, &STANDARD)
    return PyObject_Vectorcall(evaluate_in_general, arguments, count, names)


cdef PyMethodDef EVALUATE = (<PyCFunctionObject *>evaluate_in_general).m_ml[0]  # the same name and signature
EVALUATE.ml_meth, EVALUATE.ml_flags = <PyCFunction><void *>evaluate_entry, METH_FASTCALL | METH_KEYWORDS
globals()["evaluate"] = PyCFunction_NewEx(&EVALUATE, sys.modules[__name__], __name__)


cdef int score_plain_hands(const Game *game, bint low, hands, board, int32_t *scores) except -1:
    """Scores each hand and gives their number, or gives 0 if anything about them needs a closer look."""
    cdef Pile hole, shared
    if type(hands) is not list and type(hands) is not tuple or not read_unordered(&shared, board):
        return 0
    cdef Hand seen = shared.hand
    cdef int count = 0
    for hand in hands:  # each hand takes a new card, so there are at most MAX_CARDS
        if not (read_unordered(&hole, hand) and hole.size and hand_fits(game, &hole, &shared)) or seen & hole.hand:
            return 0
        seen |= hole.hand
        scores[count] = score_in(game, low, hole.hand, shared.hand)
        count += 1
    return count


def winners(hands, board=(), *, game="holdem", bint low=False):
    """The indices of the best of `hands`: several on a tie, and none if no hand has a qualifying low."""
    cdef const Game *rules = find_game(game, low)
    cdef int32_t scores[MAX_CARDS]
    cdef int32_t best = 1
    cdef int seat, count = score_plain_hands(rules, low, hands, board, scores)
    if not count:
        _, hands, board = _inputs.read_showdown(hands, board, game, low)
        count = score_plain_hands(rules, low, hands, board, scores)
    for seat in range(count):
        best = max(best, scores[seat])
    return tuple([seat for seat in range(count) if scores[seat] == best])
