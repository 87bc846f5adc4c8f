% LangPro's tableaux and typed lambda terms, as JSON and text.

:- module(lexprove_tableau, [tableau_json/2, term_text/2]).

:- op(605, yfx, @).

tableau_json(Tableau, Json) :-
    _{goal: Goal, state: State, steps: Steps, branches: Branches, tree: Tree} :< Tableau,
    (   State == closed -> Closed = true ; Closed = false ),
    (   Steps = ('Lim', _) -> Exhausted = true ; Exhausted = false ),
    phrase(rows(Tree, 0), Rows),
    maplist(branch_ids, Branches, Open),
    Json = _{goal: Goal, closed: Closed, exhausted: Exhausted, rows: Rows, open_branches: Open}.

branch_ids(br(Nodes, _, _), Ids) :-
    findall(Id, member(ndId(_, Id), Nodes), Newest),
    reverse(Newest, Ids).

% The tree in preorder, with depths: a long branch would nest too deeply for a JSON reader.
rows(tree(trnd(Node, Id, Application, _), Below), Depth) -->
    { node_text(Node, Sign, Formula),
      application(Application, Rule, Sources),
      Next is Depth + 1
    },
    [_{depth: Depth, id: Id, sign: Sign, formula: Formula, rule: Rule, sources: Sources}],
    below(Below, Next).

below(Below, _) -->
    { var(Below) ; Below == 'Model' },
    !.
below(closer([Sources, Rule]), Depth) -->
    !,
    [_{depth: Depth, id: null, sign: "", formula: "", rule: Rule, sources: Sources}].
below([], _) -->
    [].
below([Tree | Trees], Depth) -->
    (   { nonvar(Tree), Tree = tree(_, _) } -> rows(Tree, Depth) ; below(Tree, Depth) ),
    below(Trees, Depth).

% An application is `rule(Ids)`, with lists of constants before or after the ids.
application([], "root", []) :-
    !.
application(Application, Rule, Sources) :-
    Application =.. [Rule | Lists],
    (   member(Sources, Lists), maplist(integer, Sources) -> true ; Sources = [] ).

% A node is written as in the literature: `[modifiers] : term : [arguments]`, less the empty lists.
node_text(Node, Sign, Formula) :-
    copy_term(Node, nd(Modifiers, Term, Arguments, Truth)),
    (   Truth == true -> Sign = "T" ; Sign = "F" ),
    Names = names(0),
    phrase(
        (list_part(Modifiers, Names), term_part(Term, Names), list_part(Arguments, Names)),
        Parts
    ),
    atomics_to_string(Parts, " : ", Formula).

list_part([], _) -->
    !.
list_part(Terms, Names) -->
    { maplist(text(Names), Terms, Texts),
      atomics_to_string(Texts, ", ", Joined),
      format(string(Text), "[~w]", [Joined])
    },
    [Text].

term_part(Term, Names) -->
    { text(Names, Term, Text) },
    [Text].

atomics_to_string(Parts, Separator, Text) :-
    atomic_list_concat(Parts, Separator, Atom),
    atom_string(Atom, Text).

term_text(Term, Text) :-
    copy_term(Term, Copy),
    text(names(0), Copy, Text).

% A typed term is a pair `(Term, Type)`. Variables are named as they are met.
text(Names, Variable, Text) :-
    var(Variable),
    !,
    arg(1, Names, Count),
    Number is Count + 1,
    setarg(1, Names, Number),
    format(string(Text), "x~d", [Number]),
    Variable = Text.
text(Names, (Term, _), Text) :-
    !,
    text(Names, Term, Text).
text(Names, tlp(_, Lemma, _, _, _), Text) :-
    !,
    text(Names, Lemma, Text).
text(Names, Function @ Argument, Text) :-
    !,
    maplist(text(Names), [Function, Argument], [Head, Tail]),
    (   Argument = (Inner, _), nonvar(Inner), Inner = abst(_, _)
    ->  string_concat(Head, Tail, Text)
    ;   format(string(Text), "~w(~w)", [Head, Tail])
    ).
text(Names, abst(Variable, Body), Text) :-
    !,
    maplist(text(Names), [Variable, Body], Texts),
    format(string(Text), "(\u03BB~w. ~w)", Texts).
text(_, Constant, Text) :-
    format(string(Text), "~w", [Constant]).
