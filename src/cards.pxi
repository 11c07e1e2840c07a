# Card and Cards.

cdef tuple NAMES = _text.NAMES


@cython.final
cdef class Card:
    """Card(card)
--

One playing card, from text such as "As" or from its id, 0 to 51."""

    cdef Hand bit
    cdef uint8_t id

    def __cinit__(self, card):
        cdef Pile pile
        pile.hand = pile.size = 0
        self.id = pile.ids[0] if add_item(&pile, <PyObject *>card) and pile.size == 1 else _inputs.read_card(card)
        self.bit = CARD_BITS[self.id]

    @property
    def value(self):
        """The face value, from 2 to 14 for an ace."""
        return self.id // 4 + 2

    @property
    def suit(self):
        """One of "c", "d", "h" and "s"."""
        return NAMES[self.id][1]

    def __index__(self):
        return self.id

    def __str__(self):
        return NAMES[self.id]

    def __format__(self, spec):
        return format(str(self), spec)

    def __repr__(self):
        return f"Card({NAMES[self.id]!r})"

    def __hash__(self):
        return self.id

    def __richcmp__(self, other, int op):
        if type(other) is not Card:
            return NotImplemented
        return PyObject_RichCompare(self.id, (<Card>other).id, op)

    def __reduce__(self):
        return sys.modules["cpoker"].Card, (str(self),)


cdef tuple DECK = tuple([Card(card) for card in range(MAX_CARDS)])


@cython.final
@cython.collection_type("sequence")
cdef class Cards:
    """Cards(*cards)
--

An immutable sequence of distinct cards. Each argument is a card, text or an iterable of cards."""

    cdef Pile pile

    def __cinit__(self, *cards):
        for piece in cards:
            if not add_piece(&self.pile, piece):
                read_plain(&self.pile, _inputs.read_pieces(cards))
                return

    cdef bytes key(self):
        return self.pile.ids[:self.pile.size]

    def __len__(self):
        return self.pile.size

    def __getitem__(self, index):
        cdef Cards part
        if type(index) is slice:
            part = Cards.__new__(Cards)
            for card in <bytes>self.key()[index]:
                add_card(&part.pile, card)
            return part
        place = operator.index(index)
        if not -self.pile.size <= place < self.pile.size:
            raise IndexError("Cards index out of range")
        return DECK[self.pile.ids[place % self.pile.size]]

    def __iter__(self):
        return iter([DECK[self.pile.ids[place]] for place in range(self.pile.size)])

    def __contains__(self, card):
        return (self.pile.hand & Card(card).bit) != 0

    def index(self, card, start=0, stop=MAX_CARDS):
        """The place of a card."""
        cdef Card wanted = Card(card)
        place = self.key().find(wanted.id, start, stop)
        if place < 0:
            raise ValueError(f"{wanted} is not among the cards")
        return place

    def count(self, card):
        """1 if the card is here, or 0."""
        return int(card in self)

    def __add__(self, other):
        return NotImplemented if isinstance(other, int) else Cards(self, other)

    def __radd__(self, other):
        return NotImplemented if isinstance(other, int) else Cards(other, self)  # sum() starts from 0, which is an id

    def __str__(self):
        return " ".join([NAMES[self.pile.ids[place]] for place in range(self.pile.size)])

    def __format__(self, spec):
        return format(str(self), spec)

    def __repr__(self):
        return f"Cards({str(self)!r})"

    def __hash__(self):
        cdef size_t mixed = 0
        for place in range(self.pile.size):
            mixed = mixed * 53 + self.pile.ids[place] + 1
        return <Py_hash_t>(mixed >> 1 ^ mixed & 0xFFFF)

    def __richcmp__(self, other, int op):
        if type(other) is not Cards:
            return NotImplemented
        return PyObject_RichCompare(self.key(), (<Cards>other).key(), op)

    def __reduce__(self):
        return sys.modules["cpoker"].Cards, (str(self),)


Sequence.register(Cards)

cdef extern from *:
    """
    /* Pickles and reprs name a class by tp_name and __module__, which must give the public path. */
    static int publish_type(PyObject *type, const char *name)
    {
        PyObject *module = PyUnicode_FromString("cpoker");
        int status = module ? PyDict_SetItemString(((PyTypeObject *)type)->tp_dict, "__module__", module) : -1;
        Py_XDECREF(module);
        ((PyTypeObject *)type)->tp_name = name;
        PyType_Modified((PyTypeObject *)type);
        return status;
    }
    """
    int publish_type(object cls, const char *name) except -1

publish_type(Card, "cpoker.Card")
publish_type(Cards, "cpoker.Cards")
