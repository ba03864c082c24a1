(** Checks the modes and the strong modes of a table. *)

From Coq Require Import Qreals.
From Zonoset Require Import ModeBounds.
From Zonoset Require Export Point.

Definition peak (strong : bool) := if strong then strong_mode else mode.

Definition less (a b : Q) := negb (Qle_bool b a).

Definition is_peak (strong : bool) n (v : state -> Q) x :=
  let around := map (fun i => v (flip i x)) (seq 0 n) in
  if strong then less (fold_right Qplus 0%Q around) (v x) else forallb (fun y => less y (v x)) around.

Definition peaks strong n v := filter (is_peak strong n (memo n v)) (states n).

Lemma less_spec a b : less a b = true <-> Q2R a < Q2R b.
Proof.
  unfold less. rewrite negb_true_iff, <- not_true_iff_false, Qle_bool_iff.
  split; [auto using Qlt_Rlt, Qnot_le_lt | auto using Rlt_Qlt, Qlt_not_le].
Qed.

Lemma Q2R_sum {A} (l : list A) f : Q2R (fold_right Qplus 0%Q (map f l)) = ∑ a ∈ l, Q2R (f a).
Proof. induction l; simpl; [apply RMicromega.Q2R_0 | now rewrite Q2R_plus, IHl]. Qed.

(** The table p is a positive multiple of v. *)
Definition scales n (v : state -> Q) (p : table) := exists c, 0 < c /\ ∀ x ∈ states n, p x = c * Q2R (v x).

Lemma peaks_spec strong n v p x : scales n v p -> peak strong n p x <-> In x (peaks strong n v).
Proof.
  intros (c & ? & E). unfold peaks. rewrite filter_In.
  assert (P : ∀ y ∈ states n, p y = c * Q2R (memo n v y)) by (intros; rewrite memo_spec; auto).
  revert P. generalize (memo n v). intros u P.
  assert (both : forall A B, (In x (states n) -> A <-> B) -> In x (states n) /\ A <-> In x (states n) /\ B) by tauto.
  destruct strong; apply both; intros Hx; unfold is_peak.
  - rewrite less_spec, Q2R_sum, P, (sum_ext _ _ _ (fun i _ => P _ (flip_in n i x Hx))), sum_scale by auto.
    split; nra.
  - rewrite forallb_forall. split.
    + intros M ? (i & <- & ?%in_range%M)%in_map_iff. apply less_spec. rewrite !P in * by auto. nra.
    + intros M i Hi%in_range. apply (in_map (fun i => u (flip i x))), M, less_spec in Hi.
      rewrite !P by auto. nra.
Qed.

Lemma peaks_count strong n v p k :
  scales n v p -> (k <=? length (peaks strong n v))%nat = true -> as_many_as k (peak strong n p).
Proof.
  intros H ?%Nat.leb_le. exists (peaks strong n v). repeat split; [| assumption |].
  - apply NoDup_filter, states_distinct.
  - intros x. now apply peaks_spec.
Qed.

Definition same_list (l k : list state) := if list_eq_dec (list_eq_dec bool_dec) l k then true else false.

Lemma peaks_exactly strong n v p words :
  scales n v p -> same_list (peaks strong n v) words = true -> forall x, peak strong n p x <-> In x words.
Proof. unfold same_list. destruct list_eq_dec as [<- |]; [auto using peaks_spec | easy]. Qed.

Lemma normalized_scales n v u :
  (forall x, Q2R (v x) = u x) -> 0 < sum (states n) u -> scales n v (normalized n u).
Proof.
  intros E ?. exists (/ sum (states n) u). split; [auto with real |]. intros. rewrite E. apply Rmult_comm.
Qed.

(** * The modes of a listed table *)

Definition is_table n entries :=
  forallb (fun x => Qle_bool 0 (entry entries x)) (states n) &&&
  existsb (fun x => less 0 (entry entries x)) (states n).

Lemma is_table_sound n entries : is_table n entries = true ->
  (∀ x ∈ states n, 0 <= Q2R (entry entries x)) /\ 0 < ∑ x ∈ states n, Q2R (entry entries x).
Proof.
  intros (signs & (x & ? & positive%less_spec)%existsb_exists)%lazy_and. rewrite RMicromega.Q2R_0 in positive.
  assert (∀ y ∈ states n, 0 <= Q2R (entry entries y)).
  { intros y Hy. rewrite <- RMicromega.Q2R_0. apply Qle_Rle, Qle_bool_iff, (all_true _ _ signs y Hy). }
  split; [| apply sum_pos with x]; assumption.
Qed.

Lemma listed_scales n entries : is_table n entries = true -> scales n (entry entries) (listed n entries).
Proof. intros []%is_table_sound. now apply normalized_scales. Qed.

Lemma listed_distribution n entries : is_table n entries = true -> distribution n (listed n entries).
Proof. intros []%is_table_sound. now apply normalized_distribution. Qed.

Theorem of_table n entries modes strong_modes :
  is_table n entries &&& same_list (peaks false n (entry entries)) modes
    &&& same_list (peaks true n (entry entries)) strong_modes = true ->
  let p := listed n entries in
  (forall x, mode n p x <-> In x modes) /\ (forall x, strong_mode n p x <-> In x strong_modes).
Proof.
  intros ((H%listed_scales & A)%lazy_and & B)%lazy_and.
  exact (conj (peaks_exactly _ _ _ _ _ H A) (peaks_exactly _ _ _ _ _ H B)).
Qed.

(** * The modes of a point of a model *)

Definition rational_value n θ x := inject_Z (value n θ x).

Lemma point_scales n model θ : is_point n model θ = true -> scales n (rational_value n θ) (table_of n θ).
Proof. intros H. apply normalized_scales; [intros; apply Q2R_integer | eapply point_total, H]. Qed.

Theorem reached strong n model k θ :
  is_point n model θ &&& (k <=? length (peaks strong n (rational_value n θ)))%nat = true ->
  exists p, meaning n model p /\ as_many_as k (peak strong n p).
Proof. intros []%lazy_and. eauto 6 using point_sound, point_scales, peaks_count. Qed.

Theorem reached_exactly n model words θ :
  is_point n model θ &&& same_list (peaks true n (rational_value n θ)) words = true ->
  exists p, meaning n model p /\ forall x, strong_mode n p x <-> In x words.
Proof.
  intros []%lazy_and. eexists. split; [eauto using point_sound |].
  eapply (peaks_exactly true); eauto using point_scales.
Qed.

(** * Upper bounds by counting *)

Definition products model := match model with Rbm m => 2 ^ Z.of_nat m | Mixture k => Z.of_nat k end%Z.

Definition too_many (strong : bool) n model k :=
  (0 <? n)%nat &&& (2 ^ Z.of_nat (pred n) <? Z.of_nat k)%Z ||| (strong &&& (products model <? Z.of_nat k)%Z).

Lemma model_nonneg n model p : meaning n model p -> ∀ x ∈ states n, 0 <= p x.
Proof.
  destruct model; apply closure_nonneg; [intros q (W & b & c & ->) |];
    eauto using marginal_is_sum, mixture_is_sum.
Qed.

Theorem not_reached strong n model k :
  too_many strong n model k = true -> forall p, meaning n model p -> ~ as_many_as k (peak strong n p).
Proof.
  intros [(? & ?)%lazy_and | (-> & ?)%lazy_and]%lazy_or p P M.
  - destruct n as [| n]; [easy |]. enough (k <= 2 ^ n)%nat by (pose proof (Nat2Z.inj_pow 2 n); cbn [pred] in *; lia).
    apply (modes_at_most_half n p). destruct strong; [| assumption].
    destruct M as (l & ? & ? & modes). exists l. split; [| split]; [assumption .. |].
    intros. apply strong_is_mode; [apply (model_nonneg _ _ _ P) | now apply modes].
  - destruct model as [m | ?]; cbn [products] in *.
    + apply (strong_modes_of_rbm _ _ _ _ P) in M. pose proof (Nat2Z.inj_pow 2 m). lia.
    + apply (strong_modes_of_mixture _ _ _ _ P) in M. lia.
Qed.

Theorem outside n model entries :
  is_table n entries &&& too_many true n model (length (peaks true n (entry entries))) = true ->
  ~ meaning n model (listed n entries).
Proof.
  intros (H%listed_scales & many)%lazy_and inside. apply (not_reached _ _ _ _ many _ inside).
  apply (peaks_count _ _ _ _ _ H), Nat.leb_refl.
Qed.
