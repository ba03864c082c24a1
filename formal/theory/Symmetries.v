(** The symmetries of the cube, as products of reflections. *)

From Zonoset Require Export Covers.

Definition after (f : function) (π : state -> state) : function := fun x => f (π x).

Section Symmetries.
Variable n : nat.

(** The two functions make the same cut. *)
Definition alike (f g : function) := exists negated, ∀ x ∈ states n, f x = xorb negated (g x).

Lemma alike_equal f g : (∀ x ∈ states n, f x = g x) -> alike f g.
Proof. exists false. intros. rewrite xorb_false_l. auto. Qed.

Lemma alike_sym f g : alike f g -> alike g f.
Proof. intros (c & E). exists c. intros x Hx. rewrite E by assumption. now destruct c, (g x). Qed.

Lemma alike_trans f g h : alike f g -> alike g h -> alike f h.
Proof. intros (c & E) (d & F). exists (xorb c d). intros. now rewrite E, F, xorb_assoc. Qed.

Lemma alike_cuts f g e : alike f g -> is_edge n e -> cuts f e = cuts g e.
Proof. intros (c & E) []. unfold cuts. rewrite !E by auto. now destruct c, (g (fst e)), (g (flip _ _)). Qed.

Lemma alike_separable centred f g : alike f g -> separable n centred g -> separable n centred f.
Proof.
  intros (c & E) (ℓ & L & side). exists (fun x => ℓ x + (if c then -2 else 0) * ℓ x).
  split; [now apply linear_combination |]. intros x Hx. specialize (side x Hx). rewrite E by assumption.
  destruct c, (g x); simpl in *; lra.
Qed.

(** The map takes vertices to vertices, edges to edges, and planes to planes. *)
Record rigid (π : state -> state) := {
  rigid_states : ∀ x ∈ states n, In (π x) (states n);
  rigid_opposite : ∀ x ∈ states n, π (opposite x) = opposite (π x);
  rigid_edges : ∀ x ∈ states n, forall i, (i < n)%nat -> exists j, (j < n)%nat /\ π (flip i x) = flip j (π x);
  rigid_affine : forall ℓ, affine n ℓ -> affine n (fun x => ℓ (π x));
}.

Definition undoes (back π : state -> state) :=
  rigid back /\ ∀ x ∈ states n, In (π x) (states n) /\ π (back x) = x /\ back (π x) = x.
Definition is_symmetry π := exists back, undoes back π.
Definition reflection π := undoes π π.

Lemma rigid_separable centred π f : rigid π -> separable n centred f -> separable n centred (after f π).
Proof.
  intros [? opp _ ?] (ℓ & (? & odd) & side). exists (fun x => ℓ (π x)). split; [split |]; [auto | |].
  - intros. rewrite opp; auto.
  - intros. apply side. auto.
Qed.

Lemma alike_after f g π : (∀ x ∈ states n, In (π x) (states n)) -> alike f g -> alike (after f π) (after g π).
Proof. intros ? (c & ?). exists c. unfold after. auto. Qed.

Lemma alike_undone f g back π : undoes back π -> alike f (after g π) -> alike (after f back) g.
Proof.
  intros ([inside _ _ _] & U) A. apply (alike_trans _ _ _ (alike_after _ _ _ inside A)), alike_equal.
  intros x (_ & E & _)%U. unfold after. now rewrite E.
Qed.

Lemma symmetry_identity : is_symmetry (fun x => x).
Proof. exists (fun x => x). repeat split; eauto. Qed.

Lemma symmetry_compose π ρ : is_symmetry π -> is_symmetry ρ -> is_symmetry (memo n (fun x => π (ρ x))).
Proof.
  intros (a & [in_a opp_a edges_a affine_a] & A) (b & [in_b opp_b edges_b affine_b] & B).
  exists (fun x => b (a x)). split; [split |].
  - auto.
  - intros. rewrite opp_a; auto.
  - intros x Hx i Hi. destruct (edges_a x Hx i Hi) as (j & ? & ->). auto.
  - intros ℓ L. apply (affine_a (fun x => ℓ (b x))). auto.
  - intros x Hx. rewrite !memo_spec by auto.
    destruct (B x Hx) as (Hy & _ & ?), (A _ Hy) as (? & _ & ->), (B (a x)) as (_ & -> & _), (A x Hx); tauto || auto.
Qed.

(** * Lists of reflections, and their products. That they make the whole group is never assumed. *)

Definition swap i j : recipe :=
  map (fun k => (if k =? i then j else if k =? j then i else k, false))%nat (seq 0 n).
Definition negate i : recipe := map (fun k => (k, k =? i))%nat (seq 0 n).

(** Each symmetry is a product of at most one reflection from each stage. *)
Definition stages := map (fun j => map (swap j) (seq 0 j)) (seq 0 n) ++ map (fun i => [negate i]) (seq 0 n).

Definition mirror σ := memo n (act σ).

Definition is_reflection σ :=
  let π := act σ in
  (length σ =? n)%nat &&&
  forallb (fun x => same (π (π x)) x &&& same (π (opposite x)) (opposite (π x)) &&&
    forallb (fun i => existsb (fun j => same (π (flip i x)) (flip j (π x))) (seq 0 n)) (seq 0 n)) (states n).

Definition reflections_checked := forallb is_reflection (concat stages).

Lemma reflection_sound σ : is_reflection σ = true -> reflection (mirror σ).
Proof.
  intros (L%Nat.eqb_eq & H)%lazy_and. unfold mirror.
  assert (inside : forall x, In (act σ x) (states n)) by (rewrite <- L; apply act_in).
  split; [split |]; try (intros x Hx;
    pose proof (all_true _ _ H x Hx) as ((?%same_spec & ?%same_spec)%lazy_and & edges)%lazy_and).
  - now rewrite memo_spec.
  - rewrite !memo_spec; auto.
  - intros i Hi%in_range. pose proof (all_true _ _ edges i Hi) as (j & ?%in_range & ?%same_spec)%existsb_exists.
    exists j. rewrite !memo_spec; auto.
  - intros ℓ A. apply (affine_ext _ _ _ (affine_act _ _ _ L A)). intros. now rewrite memo_spec.
  - rewrite (memo_spec _ _ x), memo_spec; auto.
Qed.

Definition group :=
  fold_right (fun stage products =>
    products ++ flat_map (fun π => map (fun ρ => memo n (fun x => π (ρ x))) products) (map mirror stage))
    [fun x => x] (rev stages).

Lemma group_sound : reflections_checked = true -> ∀ π ∈ group, is_symmetry π.
Proof.
  intros H. assert (all : ∀ stage ∈ (rev stages), ∀ σ ∈ stage, is_symmetry (mirror σ)).
  { intros stage ?%in_rev σ ?. eexists. apply reflection_sound, (all_true _ _ H), in_concat. eauto. }
  unfold group. induction (rev stages) as [| stage others IH]; simpl in *.
  - intros π [<- | []]. apply symmetry_identity.
  - intros π [? | (? & (σ & <- & ?)%in_map_iff & (ρ & <- & ?)%in_map_iff)%in_flat_map]%in_app_iff;
      eauto 7 using symmetry_compose.
Qed.

End Symmetries.
