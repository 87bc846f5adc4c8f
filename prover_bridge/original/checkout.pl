% Loading and configuring the user's checkout. LangPro expects to live in the module `user`.

:- module(lexprove_checkout, [load_checkout/3, noting_built_in_facts/2]).

:- use_module(library(prolog_wrap)).

:- meta_predicate noting_built_in_facts(0, -).

:- dynamic user:ccg/2, user:sen_id/5.
:- dynamic loading/0.
:- multifile user:message_hook/3.

% Its window code does not load without XPCE, and is never used. What matters is checked below.
user:message_hook(_, Kind, _) :-
    loading,
    memberchk(Kind, [error, warning]).

load_checkout(Home, RuleLimit, Knowledge) :-
    load(Home, 'prolog/main.pl'),
    forall(member(Needed, [parList/1, problem_to_ttTerms/7, check_problem/9]), need(Home, Needed)),
    knowledge(Knowledge, Home, Flags),
    user:parList([allInt, aall, proof_tree, ral(RuleLimit) | Flags]),
    watch_built_in_facts.

load(Home, File) :-
    directory_file_path(Home, File, Path),
    setup_call_cleanup(
        assertz(loading),
        load_files(user:Path, [encoding(utf8)]),
        retractall(loading)
    ).

need(_, Predicate) :-
    current_predicate(user:Predicate),
    !.
need(Home, Predicate) :-
    throw(refusal(
        "The LangPro in ~w does not define ~w. Check out its branch `nl`, at commit a329ea9.",
        [Home, Predicate]
    )).

knowledge(none, _, [no_wn, no_kb]).
knowledge(wordnet, Home, [wn_ant, wn_sim, wn_der]) :-
    catch(load(Home, 'WNProlog/wn.pl'), error(existence_error(_, _), _), true),
    forall(member(Table, [s/6, hyp/2, sim/2, ant/4, der/4]), need_table(Home, Table)).

% Without WordNet, LangPro says nothing and proves less.
need_table(_, Name/Arity) :-
    functor(Fact, Name, Arity),
    current_predicate(user:Name/Arity),
    \+ \+ user:Fact,
    !.
need_table(Home, Name/_) :-
    throw(refusal(
        "LangPro's WordNet is incomplete: ~w/WNProlog/wn.pl loads no facts from wn_~w.pl. \c
         Put that file of WordNet 3.0's Prolog edition there.",
        [Home, Name]
    )).

% LangPro reports the facts that a proof takes from WordNet or from us, but not those of its own
% word list. This log is undone on backtracking, as its report is.
watch_built_in_facts :-
    nb_setval(lexprove_built_in, []),
    (   current_predicate(knowledge:is_/2)
    ->  wrap_predicate(knowledge:is_(Left, Right), lexprove, Lookup,
                       (Lookup, lexprove_checkout:note(isa(Left, Right))))
    ;   true
    ).

note(Fact) :-
    b_getval(lexprove_built_in, Facts),
    b_setval(lexprove_built_in, [Fact | Facts]).

noting_built_in_facts(Goal, Facts) :-
    b_setval(lexprove_built_in, []),
    once(Goal),
    b_getval(lexprove_built_in, Facts).
