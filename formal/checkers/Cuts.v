(** Checks that a list of classes holds the function of every plane.

    The checker builds the orbits of the listed functions, and looks each flip up among them. So it
    does without Chow's theorem. See "Complete lists" in docs/certificates.md. *)

From Coq Require Import FMapPositive.
From Zonoset Require Export Symmetries.

Module Map := PositiveMap.

(** A plane with integer coefficients, as the row a₁, …, aₙ, b. *)
Definition row_height n (row : list Z) x :=
  (zsum (seq 0 n) (fun i => nth i row 0 * (2 * zbit x i - 1)) + nth n row 0)%Z.
Definition row_side n row : function := memo n (fun x => (0 <? row_height n row x)%Z).

(** A sum refutation is a list of (vertex, multiplicity), which is negative for a false point. A class
    is a plane, with refutations of some flips of its function. *)
Notation refutation := (list (Z * Z)).
Notation class := (list Z * list refutation)%type.

Section Cuts.
Variables (n : nat) (centred : bool).

(** * The key of a function names its cut. Keys are stored in the order of the certificate's cuts. *)

Definition push_bit (p : positive) (b : bool) := if b then p~1%positive else p~0%positive.
Definition key (f : function) :=
  let start := f (origin n) in fold_left (fun p x => push_bit p (xorb start (f x))) (states n) 1%positive.

Lemma key_spec f g : key f = key g <-> alike n f g.
Proof.
  assert (bits : forall (a b : function) l p q,
    fold_left (fun p x => push_bit p (a x)) l p = fold_left (fun p x => push_bit p (b x)) l q <->
    p = q /\ ∀ x ∈ l, a x = b x).
  { intros a b. induction l as [| y l IH]; intros p q; simpl; [tauto |]. rewrite IH. split.
    - intros (E & ?). split; [| intros x [<- | ?]; auto]; destruct (a y), (b y); now inversion E.
    - intros (-> & E). rewrite E; auto. }
  unfold key. rewrite (bits (fun x => xorb (f (origin n)) (f x)) (fun x => xorb (g (origin n)) (g x))). split.
  - intros (_ & E). exists (xorb (f (origin n)) (g (origin n))). intros x ?%E.
    now destruct (f (origin n)), (g (origin n)), (f x), (g x).
  - intros (c & E). split; [reflexivity |]. intros x Hx. rewrite !E by auto.
    now destruct c, (g (origin n)), (g x).
Qed.

(** * The checker *)

Notation catalogue := (Map.t function).
Definition members (all : catalogue) := map snd (Map.elements all).
Definition has (all : catalogue) f := Map.mem (key f) all.

Definition insert (all : catalogue) f :=
  let k := key f in if Map.mem k all then all else Map.add k (memo n f) all.

Definition mirrors := map (mirror n) (concat (stages n)).

Definition orbits (classes : list class) : catalogue :=
  fold_left (fun all π => fold_left insert (map (fun f => after f π) (members all)) all) mirrors
    (fold_left insert (map (fun c => row_side n (fst c)) classes) (Map.empty _)).

Definition refutes (f : function) (points : refutation) :=
  let vertex point := digits n (fst point) in
  negb (length points =? 0)%nat &&&
  forallb (fun point => if f (vertex point) then 0 <? snd point else snd point <? 0)%Z points &&&
  forallb (fun φ => zsum points (fun point => snd point * φ (vertex point)) =? 0)%Z (features n).

Definition flips_settled all (c : class) :=
  let f := row_side n (fst c) in
  forallb (fun v => has all (toggle centred v f) ||| existsb (refutes (toggle centred v f)) (snd c)) (states n).

Definition first_bit : function := fun x => nth 0 x false.

Definition is_complete (classes : list class) (all : catalogue) :=
  let functions := members all in
  (0 <? n)%nat &&& reflections_checked n &&& has all first_bit &&& forallb (flips_settled all) classes &&&
  forallb (fun π => forallb (fun f => has all (after f π)) functions) mirrors.

(** * Its soundness *)

Lemma refutes_sound f points : refutes f points = true -> ~ separable n centred f.
Proof.
  intros ((some & signs)%lazy_and & balanced)%lazy_and (ℓ & (L & _) & side).
  pose (term point := IZR (snd point) * ℓ (digits n (fst point))).
  assert (sum points term = 0).
  { apply (annihilates_affine n); auto. intros φ Hφ. pose proof (all_true _ _ balanced φ Hφ) as E%Z.eqb_eq.
    rewrite <- E, IZR_zsum. apply sum_ext. intros. now rewrite mult_IZR. }
  assert (∀ point ∈ points, 0 < term point).
  { intros point Hp. pose proof (all_true _ _ signs point Hp) as S. specialize (side _ (digits_in n (fst point))).
    cbv beta in S. unfold term. destruct (f _); apply Z.ltb_lt, IZR_lt in S; simpl in side; nra. }
  enough (0 < sum points term) by lra. destruct points as [| point ?]; [easy |].
  apply sum_pos with point; auto using Rlt_le, in_eq.
Qed.

Lemma has_alike all f g : alike n f g -> has all f = has all g.
Proof. unfold has. now intros ->%key_spec. Qed.

Definition all_are (P : function -> Prop) (all : catalogue) :=
  forall k f, Map.find k all = Some f -> key f = k /\ P f.

Lemma members_are P all : all_are P all -> ∀ f ∈ (members all), P f.
Proof. intros H ? ([k f] & <- & F%Map.elements_complete)%in_map_iff. apply (H _ _ F). Qed.

Lemma has_member P all f : all_are P all -> has all f = true -> exists g, In g (members all) /\ alike n f g.
Proof.
  unfold has. rewrite Map.mem_find. destruct Map.find as [g |] eqn:F; [| easy]. intros H _. exists g.
  split; [apply (in_map snd _ (key f, g)), Map.elements_correct, F | apply key_spec; symmetry; apply (H _ _ F)].
Qed.

Lemma orbits_are (P : function -> Prop) classes :
  (forall f g, alike n f g -> P g -> P f) -> (∀ π ∈ mirrors, forall f, P f -> P (after f π)) ->
  (∀ c ∈ classes, P (row_side n (fst c))) -> all_are P (orbits classes).
Proof.
  intros ext closed listed.
  assert (inserts : forall fs all, (∀ f ∈ fs, P f) -> all_are P all -> all_are P (fold_left insert fs all)).
  { induction fs as [| f fs IH]; simpl; intros all F H; [assumption |]. apply IH; [auto |].
    unfold insert. destruct Map.mem; [assumption |]. intros k g.
    destruct (Pos.eq_dec k (key f)) as [-> |]; [rewrite Map.gss | rewrite Map.gso; auto]. intros [= <-].
    pose proof (alike_equal _ _ _ (memo_spec n f)). split; [now apply key_spec | eauto]. }
  unfold orbits. set (start := fold_left insert _ (Map.empty _)).
  assert (H : all_are P start).
  { apply inserts; [intros ? (c & <- & ?)%in_map_iff; auto |]. intros k f. now rewrite Map.gempty. }
  revert H. generalize start. induction mirrors as [| π others IH]; simpl in *; intros all H; [assumption |].
  apply IH, inserts; auto. intros ? (f & <- & ?)%in_map_iff. apply closed, (members_are _ _ H); auto.
Qed.

Lemma toggle_alike v f g : alike n f g -> alike n (toggle centred v f) (toggle centred v g).
Proof. intros (c & E). exists c. intros x Hx. unfold toggle. rewrite E by assumption. now destruct c, twin, (g x). Qed.

Lemma toggle_after π v f : reflection n π -> In v (states n) ->
  alike n (toggle centred v (after f π)) (after (toggle centred (π v) f) π).
Proof.
  intros ([_ opp _ _] & twice) Hv. apply alike_equal. intros x Hx. unfold toggle, after, twin.
  assert (E : ∀ y ∈ states n, same (π x) (π y) = same x y).
  { intros y Hy. apply eq_true_iff_eq. rewrite !same_spec.
    destruct (twice x Hx) as (_ & ? & _), (twice y Hy) as (_ & ? & _). split; congruence. }
  rewrite <- opp, !E; auto.
Qed.

Lemma first_bit_separable : (0 < n)%nat -> separable n centred first_bit.
Proof.
  exists (fun x => sign (first_bit x)). split; [split |].
  - apply affine_of_bit.
  - intros _ x ?%in_states. unfold first_bit. rewrite nth_opposite by lia. destruct nth; simpl; lra.
  - intros x _. destruct first_bit; simpl; lra.
Qed.

Theorem complete classes : is_complete classes (orbits classes) = true ->
  forall f, separable n centred f -> exists g, In g (members (orbits classes)) /\ alike n f g.
Proof.
  intros ((((?%Nat.ltb_lt & checked)%lazy_and & start)%lazy_and & flips)%lazy_and & closed)%lazy_and.
  set (all := orbits classes) in *.
  assert (keyed : all_are (fun _ => True) all) by now apply orbits_are.
  assert (reflects : ∀ π ∈ mirrors, reflection n π).
  { intros ? (σ & <- & ?)%in_map_iff. now apply reflection_sound, (all_true _ _ checked). }
  pose (settled f := ∀ v ∈ states n, separable n centred (toggle centred v f) -> has all (toggle centred v f) = true).
  assert (settled_alike : forall f g, alike n f g -> settled g -> settled f).
  { intros f g A G v Hv S. apply (toggle_alike v) in A. rewrite (has_alike _ _ _ A).
    eauto using alike_separable, alike_sym. }
  assert (all_settled : all_are settled all).
  { apply orbits_are; [assumption | |].
    - intros π Hπ f F v Hv S. pose proof (reflects π Hπ) as R. pose proof (toggle_after π v f R Hv) as A.
      pose proof (rigid_states _ _ (proj1 R)) as inside.
      destruct (has_member _ all (toggle centred (π v) f) keyed) as (g & Hg & G).
      + apply F; [auto |]. apply (alike_separable _ _ _ _ (alike_sym _ _ _ (alike_undone _ _ _ _ _ R A))).
        apply rigid_separable; [apply R | assumption].
      + rewrite (has_alike _ _ _ A), (has_alike _ _ _ (alike_after _ _ _ _ inside G)).
        apply (all_true _ _ (all_true _ _ closed π Hπ) g Hg).
    - intros c Hc v Hv S.
      pose proof (all_true _ _ (all_true _ _ flips c Hc) v Hv) as [? | (? & _ & ?%refutes_sound)%existsb_exists]%lazy_or;
        tauto. }
  intros f F. apply (has_member _ _ _ keyed).
  apply (connected n centred ltac:(assumption) (fun f => has all f = true) first_bit); auto using first_bit_separable.
  - intros g h ? E%alike_equal. now rewrite <- (has_alike _ _ _ E).
  - intros g (h & ? & A)%(has_member _ _ _ keyed). now apply (settled_alike _ _ A), (members_are _ _ all_settled).
Qed.

End Cuts.
