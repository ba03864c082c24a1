(** Covers by Boolean functions, which are all that matters about planes. *)

From Zonoset Require Export Chambers.

Inductive rule := AtLeast (times : nat) | Exactly (times : nat) | Evenly.
Definition meets r := match r with AtLeast t => at_least t | Exactly t => exactly t | Evenly => evenly end.
Definition sort_of (centred : bool) := if centred then central else any_plane.

(** An edge is a state and an axis. *)
Notation edge := (state * nat)%type.
Definition is_edge n (e : edge) := In (fst e) (states n) /\ (snd e < n)%nat.
Definition cuts (f : function) (e : edge) := xorb (f (fst e)) (f (flip (snd e) (fst e))).
Definition count (fs : list function) e := length (filter (fun f => cuts f e) fs).

Lemma count_cons f fs e : count (f :: fs) e = (Nat.b2n (cuts f e) + count fs e)%nat.
Proof. unfold count. simpl. now destruct cuts. Qed.

Lemma count_app fs gs e : count (fs ++ gs) e = (count fs e + count gs e)%nat.
Proof. unfold count. now rewrite filter_app, app_length. Qed.

Lemma count_map {A} (l : list A) f e test :
  (∀ a ∈ l, cuts (f a) e = test a) -> count (map f l) e = length (filter test l).
Proof. induction l; simpl; intros H; [| rewrite count_cons, H, IHl by auto; destruct test]; reflexivity. Qed.

Definition is_cover n centred r (fs : list function) :=
  (∀ f ∈ fs, separable n centred f) /\ forall e, is_edge n e -> meets r (count fs e).
Definition no_cover n centred r k := forall fs, (length fs <= k)%nat -> ~ is_cover n centred r fs.

(** * Planes *)

Definition side n P : function := fun x => if Rlt_dec 0 (height n P x) then true else false.

Lemma side_separable n centred P : sort_of centred P -> misses_vertices n P -> separable n centred (side n P).
Proof.
  intros sort misses. exists (height n P). split; [split |].
  - apply affine_plus, affine_const. apply affine_sum. intros i _.
    apply (affine_of_bit n (fun b => normal P i * (2 * (if b then 1 else 0) - 1))).
  - intros -> x L%in_states. unfold height. rewrite (sort : constant P = 0).
    rewrite (sum_ext _ _ (fun i => -1 * (normal P i * (2 * bit x i - 1)))), sum_scale; [ring |].
    intros i ?%in_range. unfold bit. rewrite nth_opposite by lia. destruct nth; simpl; ring.
  - intros x ?%misses. unfold side. destruct Rlt_dec; simpl; lra.
Qed.

Lemma side_cuts n P x i : misses_vertices n P -> In x (states n) -> cuts (side n P) (x, i) = slices n x i P.
Proof.
  intros misses Hx. pose proof (misses x Hx). pose proof (misses (flip i x) ltac:(auto)).
  unfold cuts, side, slices. simpl. repeat destruct Rlt_dec; simpl; auto; nra.
Qed.

Theorem not_coverable n centred r k : no_cover n centred r k -> ~ coverable n (sort_of centred) (meets r) k.
Proof.
  intros no (planes & ? & proper & sliced). apply (no (map (side n) planes)); [now rewrite map_length | split].
  - intros ? (P & <- & []%proper)%in_map_iff. now apply side_separable.
  - intros [x i] []. rewrite (count_map _ _ _ (slices n x i)); [auto |]. intros P []%proper. now apply side_cuts.
Qed.

(** * A cover restricts to a cover of a face, by planes that need not be central. *)

Lemma no_cover_above n centred r k : no_cover n false r k -> no_cover (S n) centred r k.
Proof.
  intros no fs ? (proper & sliced).
  apply (no (map (fun (f : function) x => f (false :: x)) fs)); [now rewrite map_length | split].
  - intros ? (f & <- & (ℓ & (? & _) & ?)%proper)%in_map_iff. exists (fun x => ℓ (false :: x)).
    split; [split |]; [| easy | auto]. apply (affine_compose (S n)); auto.
    intros [| i]; [apply (affine_const n 0) | apply (affine_bit n i)].
  - intros [x i] []. rewrite (count_map _ _ _ (fun f => cuts f (false :: x, S i))) by reflexivity.
    apply sliced. split; simpl fst in *; simpl snd in *; [auto | lia].
Qed.

Lemma no_cover_from_face d n centred r k : (d < n)%nat -> no_cover d false r k -> no_cover n centred r k.
Proof. intros below no. revert centred. induction below; auto using no_cover_above. Qed.

(** * A central plane slices an odd number of the edges on a path from x to −x. *)

(** Whether the number of slices of an edge is odd, if the rule tells. *)
Definition parity r := match r with AtLeast _ => None | Exactly t => Some (Nat.odd t) | Evenly => Some false end.

Definition walk x axes := fold_right flip x axes.

Lemma walk_across x : walk x (seq 0 (length x)) = opposite x.
Proof.
  induction x as [| b x IH]; [reflexivity |]. simpl. rewrite <- IH, <- seq_shift.
  enough (forall axes, walk (b :: x) (map S axes) = b :: walk x axes) as -> by reflexivity.
  induction axes as [| i axes step]; simpl; now rewrite ?step.
Qed.

Lemma odd_differences (fs : list function) x y z :
  let odd x y := Nat.odd (length (filter (fun f => xorb (f x) (f y)) fs)) in odd x z = xorb (odd x y) (odd y z).
Proof.
  cbv beta zeta. induction fs as [| f fs IH]; [reflexivity |]. cbn [filter].
  destruct (f x), (f y), (f z); cbn [xorb length]; rewrite ?Nat.odd_succ, <- ?Nat.negb_odd, IH;
    now repeat destruct (Nat.odd _).
Qed.

Theorem cover_parity n r fs odd :
  parity r = Some odd -> is_cover n true r fs -> Nat.odd (length fs) = odd && Nat.odd n.
Proof.
  intros P (proper & sliced). pose (x := origin n).
  assert (each : forall e, is_edge n e -> Nat.odd (count fs e) = odd).
  { intros e M%sliced. destruct r; inversion P; [now rewrite M |].
    now rewrite <- Nat.negb_even, (proj2 (Nat.even_spec _) (proj1 M)). }
  assert (path : forall axes, (∀ i ∈ axes, (i < n)%nat) -> In (walk x axes) (states n) /\
    Nat.odd (length (filter (fun f => xorb (f x) (f (walk x axes))) fs)) = odd && Nat.odd (length axes)).
  { induction axes as [| i axes IH]; intros H; cbn [walk fold_right length].
    - split; [apply origin_in |]. rewrite andb_false_r. clear. induction fs; simpl; now rewrite ?xorb_nilpotent.
    - destruct IH as (? & IH); [auto with datatypes |]. split; [auto |].
      rewrite (odd_differences fs x (walk x axes)), IH, Nat.odd_succ, <- Nat.negb_odd.
      change (length (filter _ fs)) with (count fs (walk x axes, i)).
      rewrite each by (split; auto with datatypes). now destruct odd, (Nat.odd (length axes)). }
  destruct (path (seq 0 n)) as (_ & E); [apply in_range |]. rewrite seq_length in E. rewrite <- E. f_equal.
  replace n with (length x) by apply repeat_length. rewrite walk_across. clear - proper.
  induction fs as [| f fs IH]; [reflexivity |]. cbn [filter]. destruct (proper f) as (ℓ & F); [now left |].
  rewrite (separates_opposite n true ℓ f x F eq_refl (origin_in n)). destruct (f x); simpl; auto with datatypes.
Qed.
