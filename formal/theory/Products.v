(** Sums of non-negative products, and the models that hold them. *)

From Zonoset Require Export Weights.

(** A product distribution times a number that is not negative. *)
Definition is_product n (f : table) := exists c (g : nat -> bool -> R),
  0 <= c /\ (forall i b, 0 <= g i b) /\ ∀ x ∈ states n, f x = c * ∏ i < n, g i (nth i x false).

Definition sum_of_products n k (v : table) := exists l : list table,
  (length l <= k)%nat /\ (∀ f ∈ l, is_product n f) /\ ∀ x ∈ states n, v x = ∑ f ∈ l, f x.

Section Products.
Variable n : nat.

Lemma product_nonneg f : is_product n f -> ∀ x ∈ states n, 0 <= f x.
Proof. intros (c & g & ? & ? & E) x Hx. rewrite E; auto using Rmult_le_pos, prod_nonneg. Qed.

Lemma product_const c : 0 <= c -> is_product n (fun _ => c).
Proof. exists c, (fun _ _ => 1). repeat split; intros; rewrite ?prod_one; auto; lra. Qed.

Lemma product_mult f g : is_product n f -> is_product n g -> is_product n (fun x => f x * g x).
Proof.
  intros (c & a & ? & ? & F) (d & b & ? & ? & G). exists (c * d), (fun i v => a i v * b i v).
  repeat split; auto using Rmult_le_pos. intros x Hx. rewrite F, G, prod_mult by assumption. ring.
Qed.

Lemma product_exp f : affine n f -> is_product n (fun x => exp (f x)).
Proof.
  intros (a & c & F). exists (exp c), (fun i (b : bool) => exp (a i * if b then 1 else 0)).
  repeat split; auto using exp_pos, Rlt_le. intros x Hx. rewrite F, exp_plus by assumption.
  unfold dot. rewrite exp_sum. apply Rmult_comm.
Qed.

Lemma sums_mult k j u v :
  sum_of_products n k u -> sum_of_products n j v -> sum_of_products n (k * j) (fun x => u x * v x).
Proof.
  intros (l & ? & L & U) (r & ? & R & V).
  exists (map (fun fg x => fst fg x * snd fg x) (list_prod l r)). repeat split.
  - rewrite map_length, prod_length. nia.
  - intros ? ([f g] & <- & []%in_prod_iff)%in_map_iff. apply product_mult; auto.
  - intros x Hx. rewrite U, V, sum_map by assumption. clear. induction l; simpl; [ring |].
    rewrite sum_app, <- IHl, sum_map. simpl. rewrite sum_scale. ring.
Qed.

(** * Mixtures *)

Lemma product_total q : product n q -> sum (states n) q = 1.
Proof.
  intros (μ & _ & E). rewrite (sum_ext _ _ _ E).
  rewrite (sum_of_factors n (fun i b => if b then μ i else 1 - μ i)). apply prod_one. intros. ring.
Qed.

Lemma product_normalize f :
  is_product n f -> exists λ q, 0 <= λ /\ product n q /\ ∀ x ∈ states n, f x = λ * q x.
Proof.
  intros (c & g & ? & G & E). pose (s i := g i false + g i true). pose (μ i := g i true / s i).
  assert (factor : forall i, 0 <= μ i <= 1 /\ s i * μ i = g i true).
  { intros i. pose proof (G i false). pose proof (G i true).
    destruct (Req_dec (s i) 0) as [zero | ?].
    - unfold μ, Rdiv. rewrite zero, Rinv_0. unfold s in zero. lra.
    - assert (s i * μ i = g i true) by (unfold μ; now field). unfold s in *. nra. }
  exists (c * ∏ i < n, s i), (fun x => ∏ i < n, (if nth i x false then μ i else 1 - μ i)). repeat split.
  - apply Rmult_le_pos, prod_nonneg; auto. intros. now apply Rplus_le_le_0_compat.
  - exists μ. split; [apply factor | reflexivity].
  - intros x Hx. rewrite E, Rmult_assoc, <- prod_mult by assumption. f_equal. apply prod_ext.
    intros i _. destruct (factor i), nth; unfold s in *; lra.
Qed.

Lemma sums_in_mixture k v : sum_of_products n k v -> 0 < sum (states n) v -> Mix n k (normalized n v).
Proof.
  intros (l & short & L & V) total.
  assert (exists λ q, (forall j, 0 <= λ j /\ product n (q j)) /\
            ∀ x ∈ states n, ∑ f ∈ l, f x = ∑ j < k, λ j * q j x) as (λ & q & parts & E).
  { clear V. revert k short. induction l as [| f l IH]; intros k short.
    - destruct (product_normalize _ (product_const 1 Rle_0_1)) as (_ & q & _ & ? & _).
      exists (fun _ => 0), (fun _ => q). split; [auto with real |].
      intros. symmetry. apply sum_zero. intros. ring.
    - destruct k as [| k]; [easy |]. simpl in L, short.
      destruct (IH ltac:(auto) k ltac:(lia)) as (λ & q & ? & E).
      destruct (product_normalize f) as (w & p & ? & ? & F); [auto |].
      exists (push w λ), (push p q). split; [intros []; simpl; auto |].
      intros x Hx. rewrite sum_succ. simpl. now rewrite F, E. }
  apply closure_self with (normalized n v); [| reflexivity].
  exists (fun j => λ j / sum (states n) v), q. repeat split; try apply parts.
  - apply Rmult_le_pos; [apply parts | auto with real].
  - rewrite sum_div. replace (sum (seq 0 k) λ) with (sum (states n) v); [field; lra |].
    rewrite (sum_ext _ _ _ V), (sum_ext _ _ _ E), sum_swap. apply sum_ext. intros j _.
    rewrite sum_scale, product_total; [ring | apply parts].
  - intros x Hx. unfold normalized. rewrite V, E, <- sum_div by assumption.
    apply sum_ext. intros. change (sum (states n) (fun y => v y)) with (sum (states n) v). field. lra.
Qed.

Lemma mixture_is_sum k p : mixture n k p -> sum_of_products n k p.
Proof.
  intros (λ & q & parts & _ & E). exists (map (fun j x => λ j * q j x) (seq 0 k)). repeat split.
  - now rewrite map_length, seq_length.
  - intros ? (j & <- & _)%in_map_iff. destruct (parts j) as (? & μ & M & Q).
    exists (λ j), (fun i (b : bool) => if b then μ i else 1 - μ i). repeat split; auto.
    + intros i []; specialize (M i); lra.
    + intros x Hx. now rewrite Q.
  - intros x Hx. rewrite sum_map. auto.
Qed.

(** * RBMs *)

Lemma energy_affine m W b c h : affine n (fun x => energy n m W b c x h).
Proof. unfold energy. auto 7 with affine. Qed.

Lemma marginal_is_sum m W b c : sum_of_products n (2 ^ m) (marginal n m W b c).
Proof.
  unfold marginal, normalized. set (Z := ∑ y ∈ states n, _).
  assert (0 < Z) by (apply sum_pos with (origin n); auto using sum_exp_pos, Rlt_le).
  exists (map (fun h x => exp (energy n m W b c x h) / Z) (states m)). repeat split.
  - now rewrite map_length, states_count.
  - intros ? (h & <- & _)%in_map_iff.
    apply product_mult; [apply product_exp, energy_affine | apply product_const; auto with real].
  - intros. now rewrite sum_map, sum_div.
Qed.

Lemma product_is_limit f : is_product n f -> exists a : nat -> table,
  (forall t, affine n (a t)) /\ ∀ x ∈ states n, Un_cv (fun t => exp (a t x)) (f x).
Proof.
  intros (c & g & ? & ? & E).
  exists (fun t x => ln (above c t) + ∑ i < n, ln (above (g i (nth i x false)) t)). split.
  - intros t. apply affine_plus, affine_sum; [apply affine_const |].
    intros i _. apply (affine_of_bit n (fun b => ln (above (g i b) t))).
  - intros x Hx. rewrite E by assumption.
    eapply cv_ext with (u := fun t => above c t * ∏ i < n, above (g i (nth i x false)) t).
    + apply CV_mult, cv_prod; intros; apply cv_above.
    + intros t. rewrite exp_plus, exp_sum. f_equal; auto using prod_ext, exp_ln, above_pos.
    + reflexivity.
Qed.

Lemma times_product m f v :
  is_product n f -> limit_weights n m v -> limit_weights n m (fun x => f x * v x).
Proof.
  intros (a & A & F)%product_is_limit (u & U & V). exists (fun t x => exp (a t x) * u t x).
  split; [eauto using weights_scale | intros; apply CV_mult; auto].
Qed.

(** A hidden unit multiplies the table by a sum of two products. *)
Lemma times_two_products m f g v : is_product n f -> is_product n g ->
  limit_weights n m v -> limit_weights n (S m) (fun x => (f x + g x) * v x).
Proof.
  intros (a & A & F)%product_is_limit (b & B & G)%product_is_limit (u & U & V).
  exists (fun t x => (exp (a t x) + exp (b t x)) * u t x). split.
  - intros t. assert (field : affine n (fun x => b t x + -1 * a t x)) by auto with affine.
    apply (weights_scale _ _ _ _ _ (A t) (weights_unit _ _ _ _ field (U t))). intros x _.
    replace (b t x) with (a t x + (b t x + -1 * a t x)) at 1 by ring. rewrite exp_plus. ring.
  - intros. apply CV_mult; [apply CV_plus |]; auto.
Qed.

End Products.
