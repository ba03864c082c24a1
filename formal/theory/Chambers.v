(** The functions of planes are connected by flips.

    A flip changes a function at one vertex or, for central planes, at two opposite ones. So a family
    that holds one function of a plane, and is closed under flips, holds them all. *)

From Zonoset Require Export Affine Limits.

Notation function := (state -> bool).
Definition sign (b : bool) : R := if b then 1 else -1.

Fixpoint inner (v x : state) : R :=
  match v with [] => 0 | b :: v => sign b * sign (hd false x) + inner v (tl x) end.

Lemma inner_affine n v : affine n (inner v).
Proof.
  apply affine_ext with (fun x => ∑ i < (length v), sign (nth i v false) * sign (nth i x false)).
  - apply affine_sum. intros. apply affine_scale, affine_of_bit.
  - intros x _. revert x. induction v as [| b v IH]; intros x; [reflexivity |].
    cbn [length inner]. rewrite sum_succ, IH. destruct x; [| reflexivity].
    simpl. f_equal. apply sum_ext. now intros [].
Qed.

Lemma inner_opposite v x : length x = length v -> inner v (opposite x) = - inner v x.
Proof.
  revert x. induction v as [| b v IH]; intros [| c x] [=]; simpl; [lra |].
  rewrite IH by assumption. destruct c; simpl; lra.
Qed.

Lemma inner_bounds v x : length x = length v -> let n := INR (length v) in
  - n <= inner v x /\ if same x v then inner v x = n else inner v x <= n - 2.
Proof.
  revert x. induction v as [| b v IH]; intros [| c x] L; try easy; [simpl; lra |].
  specialize (IH x (eq_add_S _ _ L)). cbn [length]. rewrite S_INR. destruct b, c; simpl in *; destruct (same x v); lra.
Qed.

Section Chambers.
Variables (n : nat) (centred : bool).
Hypothesis positive_dimension : (0 < n)%nat.

(** The heights of a plane, which is central if it must be. *)
Definition linear (ℓ : state -> R) :=
  affine n ℓ /\ (centred = true -> ∀ x ∈ states n, ℓ (opposite x) = - ℓ x).
Definition separates ℓ (f : function) := linear ℓ /\ ∀ x ∈ states n, 0 < sign (f x) * ℓ x.
Definition separable f := exists ℓ, separates ℓ f.

Definition twin v x := same x v ||| (centred &&& same x (opposite v)).
Definition toggle v (f : function) : function := fun x => xorb (twin v x) (f x).

Lemma linear_combination ℓ k t : linear ℓ -> linear k -> linear (fun x => ℓ x + t * k x).
Proof. intros (? & L) (? & K). split; [auto with affine |]. intros. rewrite L, K by assumption. ring. Qed.

Lemma separates_opposite ℓ f x :
  separates ℓ f -> centred = true -> In x (states n) -> f (opposite x) = negb (f x).
Proof.
  intros ((_ & odd) & side) ? Hx. pose proof (side x Hx). pose proof (side (opposite x) ltac:(auto)) as other.
  rewrite odd in other by assumption. destruct (f x), (f (opposite x)); simpl in *; auto; lra.
Qed.

Lemma twins_agree ℓ k f v x : separates ℓ f -> linear k -> In v (states n) -> twin v x = true ->
  sign (f x) * k x = sign (f v) * k v.
Proof.
  intros F (_ & odd) ? [->%same_spec | (? & ->%same_spec)%lazy_and]%lazy_or; [reflexivity |].
  rewrite odd, (separates_opposite ℓ) by assumption. destruct (f v); simpl; ring.
Qed.

(** Since the vertices lie on a sphere, some plane is high at a given vertex alone. *)
Lemma bump v : In v (states n) ->
  exists u, linear u /\ 1 < u v /\ ∀ x ∈ states n, twin v x = false -> -1 < u x < 1.
Proof.
  intros Hv%in_states. pose (k := if centred then 0 else 1). pose (s := / (INR n + k - / 2)).
  assert (1 <= INR n) by (apply (le_INR 1); lia).
  assert (0 <= k <= 1) by (unfold k; destruct centred; lra).
  assert (scale : s * (INR n + k - / 2) = 1) by (apply Rinv_l; lra). assert (0 < s) by nra.
  exists (fun x => s * (inner v x + k)). split; [split | split].
  - auto using inner_affine with affine.
  - intros E x ?%in_states. unfold k. rewrite E, inner_opposite by congruence. ring.
  - destruct (inner_bounds v v eq_refl) as (_ & top). rewrite (proj2 (same_spec v v) eq_refl), Hv in top. nra.
  - intros x Hx%in_states apart. unfold twin in apart.
    destruct (inner_bounds v x) as (low & high); [congruence |].
    destruct (inner_bounds v (opposite x)) as (_ & mirrored); [unfold opposite; rewrite map_length; congruence |].
    rewrite inner_opposite in mirrored by congruence. rewrite Hv in *.
    destruct (same x v); [easy |]. destruct centred; [| unfold k in *; nra].
    destruct (same (opposite x) v) eqn:E; [| unfold k in *; nra].
    apply same_spec in E. now rewrite <- E, opposite_twice, (proj2 (same_spec x x)) in apart.
Qed.

(** Turn the plane of f towards that of g until it meets some vertices. Of those, the one that was
    nearest can cross alone. *)
Lemma flip_towards f g : separable f -> separable g -> (exists x, In x (states n) /\ f x <> g x) ->
  exists v, In v (states n) /\ separable (toggle v f) /\ ∀ x ∈ states n, twin v x = true -> f x <> g x.
Proof.
  intros (ℓ & F) (k & K & G) (d & Hd & differ). pose proof F as (L & side).
  pose (a x := sign (f x) * ℓ x). pose (b x := sign (f x) * k x).
  assert (B : ∀ x ∈ states n, b x < 0 <-> f x <> g x).
  { intros x ?%G. unfold b. destruct (f x), (g x); simpl in *; split; try easy; lra. }
  assert (ratio : ∀ x ∈ states n, b x = b x / a x * a x).
  { intros x ?%side. unfold a, Rdiv. rewrite Rmult_assoc, Rinv_l; lra. }
  destruct (least_member (states n) (fun _ => True) (fun x => b x / a x)) as (w & Hw & _ & least); [eauto |].
  set (r := b w / a w) in *.
  assert (weak : ∀ x ∈ states n, r * a x <= b x).
  { intros x Hx. rewrite (ratio x Hx). apply Rmult_le_compat_r; [left; apply side |]; auto. }
  assert (r < 0). { pose proof (weak d Hd). pose proof (side d Hd : 0 < a d). apply B in differ; [nra | assumption]. }
  destruct (least_member (states n) (fun x => b x = r * a x) a) as (v & Hv & touches & nearest); [eauto |].
  destruct (bump v Hv) as (u & U & top & rest). pose proof (side v Hv : 0 < a v).

  pose (turned x := k x + - r * ℓ x). pose (tilt x := ℓ x + - ℓ v * u x).
  assert (linear turned /\ linear tilt) as (T & D) by (split; now apply linear_combination).
  destruct (for_large_all (states n) (fun x t => 0 < sign (toggle v f x) * (tilt x + INR t * turned x)))
    as (t & late).
  { intros x Hx. unfold toggle. destruct (twin v x) eqn:twins.
    - exists O. intros t _.
      pose proof (twins_agree _ _ _ _ _ F (linear_combination _ _ (INR t) D T) Hv twins) as E.
      assert (sign (f v) * (tilt v + INR t * turned v) = a v * (1 - u v) + INR t * (b v - r * a v)) as at_v
        by (unfold a, b, tilt, turned; ring).
      cbv beta in E. rewrite at_v, touches in E. destruct (f x); simpl in *; nra.
    - rewrite xorb_false_l.
      assert (E : forall t, sign (f x) * (tilt x + t * turned x) = sign (f x) * tilt x + t * (b x - r * a x))
        by (intros; unfold a, b, turned; ring).
      destruct (weak x Hx) as [? | level].
      + destruct (for_large_positive (b x - r * a x) (sign (f x) * tilt x)) as (t & ?); [lra |].
        exists t. intros. rewrite E. auto.
      + exists O. intros t _. rewrite E, level, Rminus_diag_eq, Rmult_0_r by reflexivity.
        specialize (nearest x Hx (eq_sym level)). specialize (rest x Hx twins).
        clearbody r. unfold a, tilt in *. destruct (f x), (f v); simpl in *; nra. }

  exists v. split; [assumption | split].
  - exists (fun x => tilt x + INR t * turned x). split; [now apply linear_combination | apply late; auto].
  - intros x Hx twins. apply B; [assumption |]. unfold b. rewrite (twins_agree _ _ _ _ _ F K Hv twins).
    fold (b v). nra.
Qed.

Theorem connected (family : function -> Prop) start :
  (forall f g, family f -> (∀ x ∈ states n, f x = g x) -> family g) ->
  (forall f, family f -> ∀ v ∈ states n, separable (toggle v f) -> family (toggle v f)) ->
  separable start -> family start -> forall g, separable g -> family g.
Proof.
  intros ext closed S member g G.
  assert (differences : ∀ x ∈ states n, start x <> g x -> In x (states n)) by auto.
  revert start S member differences. generalize (states n) at 2. intros l.
  induction l as [l IH] using (induction_ltof1 _ (@length state)). intros f F member differences.
  destruct (existsb (fun x => xorb (f x) (g x)) (states n)) eqn:E.
  - apply existsb_exists in E as (x & ? & E).
    destruct (flip_towards f g F G) as (v & Hv & T & helps); [exists x; now destruct (f x), (g x) |].
    assert (own : twin v v = true) by (unfold twin; now rewrite (proj2 (same_spec v v))).
    apply (IH (remove (list_eq_dec bool_dec) v l)) with (toggle v f); [apply remove_length_lt | ..]; auto.
    intros y Hy. unfold toggle. destruct (twin v y) eqn:twins.
    + specialize (helps y Hy twins). now destruct (f y), (g y).
    + rewrite xorb_false_l. intros. apply in_in_remove; [congruence | auto].
  - apply (ext f); [assumption |]. intros x Hx. apply xorb_eq, not_true_iff_false. intros ?.
    apply not_true_iff_false in E. apply E, existsb_exists. eauto.
Qed.

End Chambers.
