(** Checks a proof by nogoods that no point of an RBM has a given support.

    A nogood is a list of pairs (x, h) at which no energy that fits the support reaches −depth. See
    "Nogoods" in docs/certificates-of-sets.md. *)

From Zonoset Require Import Energies Modes.

(** States are written as numbers. A term is (x, h, multiplier), and a use is (step, symmetry). *)
Inductive step :=
| Identity (terms : list (Z * Z * Z))
| Cases (pairs : list (Z * Z)) (word : Z) (uses : list (Z * Z)).

Notation nogood := (list (state * state)).

(** * Finding a symmetry of the hidden cube. What these find is checked, so they need no proof. *)

Definition first_value (labels : list state) j := nth j (hd [] labels) false.
Definition column labels j := map (fun h => xorb (nth j h false) (first_value labels j)) labels.

Fixpoint match_columns from to (units free : list nat) : recipe :=
  match units with
  | [] => []
  | j :: units =>
    match find (fun k => same (column from k) (column to j)) free with
    | Some k =>
      (k, xorb (first_value from k) (first_value to j)) :: match_columns from to units (remove Nat.eq_dec k free)
    | None => []
    end
  end.

Definition inverse (σ : recipe) : recipe :=
  let places := seq 0 (length σ) in
  let entry i := nth i σ (O, false) in
  map (fun k => let i := hd O (filter (fun i => (fst (entry i) =? k)%nat) places) in (i, snd (entry i))) places.

Definition label (case : nogood) x :=
  match find (fun xh => same x (fst xh)) case with Some xh => snd xh | None => [] end.

Definition recipe_of (symmetry : list Z) : recipe :=
  map (fun k => (Z.to_nat (Z.abs k - 1), (k <? 0)%Z)) symmetry.

Section Support.
Variables (n m : nat) (words : list state).

(** * The checker *)

(** This must exceed the total size of the multipliers of an identity. *)
Definition gap : Z := 2 ^ 62.

Definition visible (t : Z * Z * Z) := digits n (fst (fst t)).
Definition hidden (t : Z * Z * Z) := digits m (snd (fst t)).

Definition is_contradiction terms :=
  forallb (fun φ => forallb (fun ψ =>
    (zsum terms (fun t => snd t * φ (visible t) * ψ (hidden t)) =? 0)%Z) (features m)) (features n) &&&
  (zsum terms (fun t => Z.abs (snd t)) <? gap)%Z &&&
  existsb (fun t => (0 <? snd t)%Z &&& negb (among words (visible t))) terms.

Definition negative_pairs terms : nogood :=
  map (fun t => (visible t, hidden t)) (filter (fun t => (snd t <? 0)%Z) terms).

Definition keeps_words τ :=
  (length τ =? n)%nat &&& forallb (fun x => eqb (among words (act τ x)) (among words x)) (states n).

Definition is_onto σ :=
  let back := inverse σ in
  (length σ =? m)%nat &&& forallb (fun h => same (act σ (act back h)) h) (states m).

(** The case holds the image of a nogood under τ and some symmetry of the hidden cube. *)
Definition holds (case known : nogood) τ :=
  let labels := map (fun xh => label case (act τ (fst xh))) known in
  let σ := match_columns (map snd known) labels (seq 0 m) (seq 0 m) in
  forallb (fun xh => existsb (fun other =>
    same (act τ (fst xh)) (fst other) &&& same (act σ (snd xh)) (snd other)) case) known &&& is_onto σ.

Definition closes symmetries known uses (case : nogood) :=
  existsb (fun use =>
    match nth_error known (Z.to_nat (fst use)), nth_error symmetries (Z.to_nat (snd use)) with
    | Some earlier, Some τ => holds case earlier τ
    | _, _ => false
    end) uses.

Definition check_step symmetries known s : option nogood :=
  match s with
  | Identity terms => if is_contradiction terms then Some (negative_pairs terms) else None
  | Cases pairs word uses =>
    let pairs := map (fun xh => (digits n (fst xh), digits m (snd xh))) pairs in
    let x := digits n word in
    if among words x &&& forallb (fun h => closes symmetries known uses ((x, h) :: pairs)) (states m)
    then Some pairs else None
  end.

Fixpoint check_steps symmetries known steps :=
  match steps with
  | [] => false
  | s :: steps =>
    match check_step symmetries known s with
    | Some [] => true
    | Some new => check_steps symmetries (known ++ [new]) steps
    | None => false
    end
  end.

Definition check symmetries steps :=
  let symmetries := map recipe_of symmetries in
  forallb keeps_words symmetries &&& check_steps symmetries [] steps.

(** * Its soundness *)

Let fits := fits_support n m words (IZR gap).

Definition is_nogood (pairs : nogood) :=
  forall depth E, fits depth E -> ~ ∀ xh ∈ pairs, - depth <= E (fst xh) (snd xh).

Lemma contradiction_sound terms : is_contradiction terms = true -> is_nogood (negative_pairs terms).
Proof.
  intros ((identity & small%Z.ltb_lt%IZR_lt)%lazy_and & (t & Ht & out)%existsb_exists)%lazy_and.
  apply lazy_and in out as (positive & out). rewrite negb_true_iff, <- not_true_iff_false, among_spec in out.
  intros depth E [B ? below _ other] high.
  assert (zero : ∑ t ∈ terms, IZR (snd t) * E (visible t) (hidden t) = 0).
  { apply (annihilates_bilinear n m); [split; apply digits_in | | assumption]. intros φ Hφ ψ Hψ.
    pose proof (all_true _ _ (all_true _ _ identity φ Hφ) ψ Hψ) as Z%Z.eqb_eq.
    rewrite <- Z, IZR_zsum. apply sum_ext. intros. now rewrite !mult_IZR. }
  (* No term has a negative slack, and the slack of t alone exceeds the total. *)
  pose (slack s := depth * IZR (Z.abs (snd s)) + -1 * (IZR (snd s) * E (visible s) (hidden s))).
  assert (bound : slack t <= sum terms slack).
  { apply term_le_sum; [| assumption]. intros s Hs. unfold slack.
    specialize (below (visible s) (digits_in _ _) (hidden s) (digits_in _ _)).
    destruct (snd s <? 0)%Z eqn:sign.
    - assert (- depth <= E (visible s) (hidden s)).
      { apply (high (visible s, hidden s)), in_map_iff. exists s. now rewrite filter_In. }
      rewrite Z.abs_neq, opp_IZR by lia. assert (IZR (snd s) < 0) by (apply IZR_lt; lia). nra.
    - rewrite Z.abs_eq by lia. assert (0 <= IZR (snd s)) by (apply IZR_le; lia). nra. }
  unfold slack in bound. rewrite sum_plus, !sum_scale, zero, <- IZR_zsum, Z.abs_eq in bound by lia.
  specialize (other (visible t) (digits_in _ _) out (hidden t) (digits_in _ _)).
  specialize (below (visible t) (digits_in _ _) (hidden t) (digits_in _ _)).
  assert (1 <= IZR (snd t)) by (apply IZR_le; lia). nra.
Qed.

Lemma fits_image τ σ depth E : keeps_words τ = true -> is_onto σ = true ->
  fits depth E -> fits depth (fun x h => E (act τ x) (act σ h)).
Proof.
  intros (T%Nat.eqb_eq & keeps)%lazy_and (S%Nat.eqb_eq & onto)%lazy_and [? ? ? word ?].
  assert (forall x, In (act τ x) (states n)) by (rewrite <- T; apply act_in).
  assert (forall h, In (act σ h) (states m)) by (rewrite <- S; apply act_in).
  assert (kept : ∀ x ∈ states n, In (act τ x) words <-> In x words).
  { intros x Hx. now rewrite <- !among_spec, (eqb_prop _ _ (all_true _ _ keeps x Hx)). }
  split; auto using bilinear_act.
  - intros x Hx ?%kept; [| assumption]. destruct (word (act τ x)) as (h & Hh & ?); auto.
    exists (act (inverse σ) h). pose proof (all_true _ _ onto h Hh) as ->%same_spec. split; [| assumption].
    apply in_states. unfold act, inverse. now rewrite !map_length, seq_length.
  - intros x Hx. rewrite <- kept; auto.
Qed.

Lemma holds_sound case known τ :
  keeps_words τ = true -> is_nogood known -> holds case known τ = true -> is_nogood case.
Proof.
  intros keeps no (inside & onto)%lazy_and depth E F high.
  apply (no _ _ (fits_image _ _ _ _ keeps onto F)). intros xh Hp.
  pose proof (all_true _ _ inside xh Hp) as (other & ? & (->%same_spec & ->%same_spec)%lazy_and)%existsb_exists.
  auto.
Qed.

Lemma step_sound symmetries known s new : forallb keeps_words symmetries = true ->
  (∀ earlier ∈ known, is_nogood earlier) -> check_step symmetries known s = Some new -> is_nogood new.
Proof.
  intros keep proved. destruct s as [terms | pairs word uses]; cbn [check_step].
  - destruct is_contradiction eqn:?; intros [= <-]. now apply contradiction_sound.
  - destruct among eqn:isword; [| easy]. destruct (forallb _ (states m)) eqn:cases; intros [= <-].
    apply among_spec in isword.
    intros depth E F high. destruct (fit_word _ _ _ _ _ _ F _ (digits_in _ _) isword) as (h & Hh & ?).
    pose proof (all_true _ _ cases h Hh) as (use & _ & held)%existsb_exists.
    destruct (nth_error known _) eqn:K; [| easy]. destruct (nth_error symmetries _) eqn:T; [| easy].
    apply nth_error_In in K, T. apply holds_sound in held; eauto using all_true.
    apply (held _ _ F). intros xh [<- | ?]; auto.
Qed.

Theorem sound symmetries steps :
  check symmetries steps = true -> ~ exists p, RBM n m p /\ has_support n p words.
Proof.
  intros (keep & H)%lazy_and (p & P & S).
  destruct (support_has_energy n m p words (IZR gap) P S) as (depth & E & F).
  assert (proved : ∀ earlier ∈ [], is_nogood earlier) by easy.
  revert H proved. generalize (@nil nogood). induction steps as [| s steps IH]; [easy |].
  intros known H proved. cbn [check_steps] in H. destruct check_step as [new |] eqn:N; [| easy].
  apply step_sound in N; [| assumption ..]. destruct new; [now apply (N _ _ F) |].
  apply (IH _ H). intros earlier [? | [<- | []]]%in_app_iff; auto.
Qed.

End Support.

(** * Consequences *)

Lemma set_is_support n words :
  existsb (among words) (states n) = true -> exists p, distribution n p /\ has_support n p words.
Proof.
  intros (x & ? & word)%existsb_exists. pose (v y := if among words y then 1 else 0).
  assert (forall y, 0 <= v y) by (intros y; unfold v; destruct (among words y); lra).
  assert (0 < sum (states n) v) as total by (apply sum_pos with x; auto; unfold v; rewrite word; lra).
  exists (normalized n v). split; [now apply normalized_distribution |].
  intros y _. rewrite <- among_spec. apply Rinv_0_lt_compat in total.
  change (normalized n v y) with (v y * / sum (states n) v). revert total. generalize (/ sum (states n) v).
  intros. unfold v. destruct (among words y); split; try easy; lra.
Qed.

Theorem missed n m words symmetries steps :
  existsb (among words) (states n) &&& check n m words symmetries steps = true ->
  (~ exists p, RBM n m p /\ has_support n p words) /\ ~ universal n m.
Proof.
  intros ((p & ? & ?)%set_is_support & no%sound)%lazy_and. split; [assumption |]. intros all. eauto.
Qed.

Definition support n entries := filter (fun x => less 0 (entry entries x)) (states n).

Theorem outside n m entries symmetries steps :
  is_table n entries &&& check n m (support n entries) symmetries steps = true ->
  ~ RBM n m (listed n entries).
Proof.
  intros ((c & ? & E)%listed_scales & no%sound)%lazy_and inside. apply no. eexists. split; [eassumption |].
  intros x Hx. unfold support. rewrite filter_In, less_spec, RMicromega.Q2R_0, E by assumption.
  split; [split; [assumption |] | intros []]; nra.
Qed.
