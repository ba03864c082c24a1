(** Affine functions on the cube. *)

From Zonoset Require Export States.

Definition dot n (a : nat -> R) x := ∑ i < n, a i * bit x i.
Definition affine n (f : state -> R) := exists a c, ∀ x ∈ states n, f x = dot n a x + c.

Section Closure.
Variable n : nat.

Lemma affine_ext f g : affine n f -> (∀ x ∈ states n, g x = f x) -> affine n g.
Proof. intros (a & c & H) E. exists a, c. intros. rewrite E; auto. Qed.

Lemma affine_const c : affine n (fun _ => c).
Proof. exists (fun _ => 0), c. intros. unfold dot. rewrite sum_zero; intros; ring. Qed.

Lemma affine_dot a : affine n (dot n a).
Proof. exists a, 0. intros. ring. Qed.

Lemma affine_plus f g : affine n f -> affine n g -> affine n (fun x => f x + g x).
Proof.
  intros (a & c & F) (b & d & G). exists (fun i => a i + b i), (c + d). intros x Hx.
  rewrite F, G by assumption. unfold dot.
  rewrite (sum_ext _ _ _ (fun i _ => Rmult_plus_distr_r (a i) (b i) (bit x i))), sum_plus. ring.
Qed.

Lemma affine_scale t f : affine n f -> affine n (fun x => t * f x).
Proof.
  intros (a & c & F). exists (fun i => t * a i), (t * c). intros x Hx. rewrite F by assumption.
  unfold dot. rewrite (sum_ext _ _ _ (fun i _ => Rmult_assoc t (a i) (bit x i))), sum_scale. ring.
Qed.

Lemma affine_sum {A} (l : list A) f : (∀ a ∈ l, affine n (f a)) -> affine n (fun x => ∑ a ∈ l, f a x).
Proof. induction l; simpl; intros H; [apply affine_const | apply affine_plus; auto]. Qed.

End Closure.

Lemma affine_of_bit n (g : bool -> R) i : affine n (fun x => g (nth i x false)).
Proof.
  exists (fun j => if (i =? j)%nat then g true - g false else 0), (g false).
  intros x <-%in_states. unfold dot, bit. revert i. induction x as [| b x IH]; intros i.
  - destruct i; simpl; ring.
  - cbn [length]. rewrite sum_succ. destruct i; simpl.
    + rewrite sum_zero by (intros; ring). destruct b; ring.
    + rewrite IH. ring.
Qed.

Lemma affine_bit n i : affine n (fun x => bit x i).
Proof. apply (affine_of_bit n (fun b => if b then 1 else 0)). Qed.

#[export] Hint Resolve affine_const affine_dot affine_plus affine_scale affine_sum affine_bit : affine.

Lemma affine_compose n k f π :
  affine n f -> (∀ x ∈ states k, In (π x) (states n)) -> (forall i, affine k (fun x => bit (π x) i)) ->
  affine k (fun x => f (π x)).
Proof.
  intros (a & c & F) inside bits.
  apply affine_ext with (fun x => dot n a (π x) + c); [unfold dot |]; auto with affine.
Qed.

Lemma affine_act n σ f : length σ = n -> affine n f -> affine n (fun x => f (act σ x)).
Proof.
  intros L F. apply (affine_compose n); [assumption | subst; auto using act_in |]. clear.
  induction σ as [| [k negated] σ IH]; intros [| i]; unfold bit; simpl; auto with affine.
  - apply (affine_of_bit n (fun b => if xorb negated b then 1 else 0)).
  - apply IH.
Qed.

(** * With integer coefficients *)

Definition zbit (x : state) i : Z := if nth i x false then 1 else 0.

Lemma IZR_zbit x i : IZR (zbit x i) = bit x i.
Proof. unfold zbit, bit. now destruct nth. Qed.

(** The functions 1 and xᵢ, which span the affine functions. *)
Definition features n : list (state -> Z) := (fun _ => 1%Z) :: map (fun i x => zbit x i) (seq 0 n).

Lemma feature_affine n : ∀ φ ∈ features n, affine n (fun x => IZR (φ x)).
Proof.
  intros φ [<- | (i & <- & _)%in_map_iff]; [apply affine_const |].
  eapply affine_ext; [apply affine_bit | intros; apply IZR_zbit].
Qed.

(** Weights on states that annihilate the features annihilate every affine function. *)
Lemma annihilates_affine {A} n (l : list A) (w : A -> R) (at_ : A -> state) f :
  (∀ a ∈ l, In (at_ a) (states n)) -> (∀ φ ∈ features n, ∑ a ∈ l, w a * IZR (φ (at_ a)) = 0) ->
  affine n f -> ∑ a ∈ l, w a * f (at_ a) = 0.
Proof.
  intros inside zero (b & c & F).
  rewrite (sum_ext _ _ (fun a => (∑ i < n, b i * (w a * IZR (zbit (at_ a) i))) + c * (w a * 1))).
  - rewrite sum_plus, sum_swap, sum_scale, (zero (fun _ => 1%Z)), sum_zero; [ring | | now left].
    intros i Hi. rewrite sum_scale, (zero (fun x => zbit x i)); [ring |].
    right. now apply (in_map (fun i x => zbit x i)).
  - intros a Ha. rewrite F, Rmult_plus_distr_l by auto. unfold dot. rewrite <- sum_scale.
    f_equal; [apply sum_ext; intros; rewrite IZR_zbit |]; ring.
Qed.
