% One problem: LangPro's logical forms, its tableaux, and the label that they give.
%
% The label is that of LangPro's own `entail_all`, which keeps no tableau. The forms with shared
% phrases aligned decide if exactly one of their two tableaux closes; otherwise the plain forms do.

:- module(lexprove_decision, [decide/2]).

:- use_module(checkout).
:- use_module(tableau).

% The slashes of CCG categories.
:- op(601, xfx, (/)).
:- op(601, xfx, (\)).

decide(Item, Answer) :-
    _{derivations: Derivations, relations: Relations} :< Item,
    state_problem(Derivations),
    maplist(given_fact, Relations, Given),
    (   noting_built_in_facts(
            user:problem_to_ttTerms(both, problem, Ps, Hs, AlignedPs, AlignedHs, WordNet),
            Aligning
        )
    ->  true
    ;   throw(refusal("LangPro could not build logical forms from these derivations.", []))
    ),
    append(Given, WordNet, Facts),
    length(Derivations, Count),
    (   reading(AlignedPs-AlignedHs, Facts, Aligning, Reading),
        proved(Reading)
    ->  true
    ;   reading(Ps-Hs, Facts, [], Reading),
        (   proved(Reading) -> true ; must_be_whole(Reading, Count) )
    ),
    report(Reading, WordNet, Answer).

state_problem(Derivations) :-
    retractall(user:ccg(_, _)),
    retractall(user:sen_id(_, _, _, _, _)),
    length(Derivations, Last),
    forall(nth1(Number, Derivations, Text), state_sentence(Number, Last, Text)).

state_sentence(Number, Last, Text) :-
    (   term_string(ccg(_, Tree), Text, [module(lexprove_decision), syntax_errors(quiet)])
    ->  true
    ;   throw(refusal("The derivation of sentence ~d is not a well-formed Prolog term.", [Number]))
    ),
    (   Number == Last -> Role = h ; Role = p ),
    assertz(user:ccg(Number, Tree)),
    assertz(user:sen_id(Number, problem, Role, unknown, '')).

given_fact([entails, Left, Right], isa_wn(Left, Right)).
given_fact([disjoint, Left, Right], disj(Left, Right)).

% reading(Forms, Tableaux): a closed tableau comes first. Proving binds the features in the forms,
% so the reading keeps a copy.
reading(Forms, Facts, Aligning, reading(Fresh, Tableaux)) :-
    copy_term(Forms, Fresh),
    tableau(entailment, Forms, Facts, Aligning, Entailment),
    tableau(contradiction, Forms, Facts, Aligning, Contradiction),
    (   closed(Contradiction), \+ closed(Entailment)
    ->  Both = [Contradiction, Entailment]
    ;   Both = [Entailment, Contradiction]
    ),
    (   Both = [Proof, Other], closed(Proof), \+ closed(Other)
    ->  without_spare_facts(Proof, Fresh, Aligning, Lean),
        Tableaux = [Lean, Other]
    ;   Tableaux = Both
    ).

tableau(Goal, Ps-Hs, Facts, Aligning, Tableau) :-
    memberchk(Goal-Asked, [entailment-yes, contradiction-no]),
    noting_built_in_facts(
        user:check_problem(Facts-Reported, Ps, Hs, Asked, _, State, Steps, Branches, Tree),
        BuiltIn
    ),
    (   State == closed -> append([Reported, BuiltIn, Aligning], Used) ; Used = [] ),
    Tableau = tableau{
        goal: Goal, state: State, steps: Steps, branches: Branches, tree: Tree,
        facts: Facts, used: Used
    }.

closed(Tableau) :-
    get_dict(state, Tableau, closed).

proved(reading(_, [Proof, Other])) :-
    closed(Proof),
    get_dict(state, Other, open).

% LangPro calls these cases "defected", and answers neutral. A failure is never a neutral.
must_be_whole(reading(Ps-Hs, Tableaux), Count) :-
    append(Ps, Hs, Forms),
    (   \+ length(Forms, Count)
    ->  throw(refusal("LangPro could not build a logical form for every sentence.", []))
    ;   member(Tableau, Tableaux), get_dict(state, Tableau, 'NA')
    ->  throw(refusal("LangPro could not start a tableau: its forms differ in type, as when \c
                       one sentence is parsed as a noun phrase.", []))
    ;   true
    ).

% LangPro reports every fact that a rule read, needed or not. Try the proof without each in turn.
without_spare_facts(Proof, Forms, Aligning, Lean) :-
    _{goal: Goal, facts: Facts, used: Used} :< Proof,
    include(is_used(Used), Facts, Repeated),
    list_to_set(Repeated, Read),
    (   select(_, Read, Fewer),
        copy_term(Forms, Fresh),
        tableau(Goal, Fresh, Fewer, Aligning, Leaner),
        closed(Leaner)
    ->  without_spare_facts(Leaner, Forms, Aligning, Lean)
    ;   Lean = Proof
    ).

is_used(Used, Fact) :-
    member(Use, Used),
    ground(Use),
    reports(Use, Fact),
    !.

% How LangPro reports the use of each kind of fact.
reports(isa(A, B), isa_wn(A, B)).
reports(sim(A, B), sim_wn(A, B)).
reports(der(A, B), der_wn(A, B)).
reports(ant(A, B), ant_wn(A, B)).
reports(dis(A, B), disj(A, B)).
reports(dis(A, B), disj(B, A)).

report(reading(Ps-Hs, Tableaux), WordNet, Answer) :-
    append(Ps, Hs, Forms),
    maplist(term_text, Forms, Texts),
    maplist(tableau_json, Tableaux, Json),
    Tableaux = [First | _],
    findall(Relation, used_relation(First, WordNet, Relation), Repeated),
    sort(Repeated, Relations),
    Answer = _{forms: Texts, tableaux: Json, relations: Relations}.

used_relation(Tableau, WordNet, [Kind, LeftText, RightText, Origin]) :-
    _{facts: Facts, used: Used} :< Tableau,
    member(Use, Used),
    Use =.. [Name, A, B],
    atom(A),
    atom(B),
    memberchk(Name-Kind, [isa-entails, sim-entails, der-entails, ant-disjoint, dis-disjoint]),
    (   reports(Use, Fact), memberchk(Fact, Facts)
    ->  (   memberchk(Fact, WordNet) -> Origin = "wordnet" ; Origin = "given" ),
        Fact =.. [_, Left, Right]
    ;   Origin = "built-in", Left = A, Right = B
    ),
    atom_string(Left, LeftText),
    atom_string(Right, RightText).
