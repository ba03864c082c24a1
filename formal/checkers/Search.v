(** Checks a search tree that rules out every cover by a few cuts.

    A completion of the chosen functions is a list that makes a cover together with them. The
    invariant is that each member of each completion is still allowed. See "Refutation of k planes"
    in docs/certificates.md. *)

From Zonoset Require Export Cuts.
From Zonoset Require Import Gains.

(** The weights of the edges, or [] for weights of 1, and the children with the numbers of their cuts. *)
Inductive tree := Node (weights : list Z) (branches : list (Z * tree)).
Definition Leaf := Node [] [].

Definition demand r (slices : nat) : nat :=
  match r with
  | AtLeast t | Exactly t => t - slices
  | Evenly => if slices =? 0 then 2 else Nat.b2n (Nat.odd slices)
  end%nat.

Definition is_full r slices := match r with Exactly t => (t <=? slices)%nat | _ => false end.

Lemma demand_spec r slices more : meets r (slices + more)%nat -> (demand r slices <= more)%nat.
Proof.
  destruct r; simpl; [unfold at_least; lia | unfold exactly; lia |]. intros ((half & ?) & ?).
  destruct (Nat.eqb_spec slices 0); [lia |]. destruct (Nat.odd slices) eqn:odd; simpl; [| lia].
  apply Nat.odd_spec in odd as []. lia.
Qed.

Fixpoint overlap (a b : list bool) :=
  match a, b with true :: _, true :: _ => true | _ :: a, _ :: b => overlap a b | _, _ => false end.

Section Search.
Variables (n : nat) (centred : bool) (r : rule).

Definition edges : list edge :=
  flat_map (fun i => map (fun x => (x, i)) (filter (fun x => negb (nth i x false)) (states n))) (seq 0 n).

Lemma edges_valid : ∀ e ∈ edges, is_edge n e.
Proof. now intros ? (i & ?%in_range & (x & <- & []%filter_In)%in_map_iff)%in_flat_map. Qed.

(** The edges are a parameter so that they are computed once, and the functions are those of the cuts. *)
Variables (all_edges : list edge) (functions : list function).

Definition cut_of f := (key n f, map (cuts f) all_edges).
Notation cut := (positive * list bool)%type.

Definition weight (weights : list Z) (e : edge) :=
  match find (fun w => (snd e =? snd (snd w))%nat &&& same (fst e) (fst (snd w))) (combine weights all_edges) with
  | Some w => Z.abs (fst w)
  | None => 1%Z
  end.

Definition total_demand weights chosen :=
  zsum all_edges (fun e => weight weights e * Z.of_nat (demand r (count chosen e)))%Z.
Definition needed weights chosen e := if (demand r (count chosen e) =? 0)%nat then 0%Z else weight weights e.

Definition scorer weights chosen :=
  let ws := map (fun e => machine (needed weights chosen e)) all_edges in fun c : cut => (gain ws (snd c), c).

Definition fitting chosen (allowed : list cut) :=
  let full := map (fun e => is_full r (count chosen e)) all_edges in
  if existsb (fun b => b) full then filter (fun c => negb (overlap full (snd c))) allowed else allowed.

(** Each branch refutes one cut, and so drops its orbit. At the end no cut may be open. *)
Fixpoint check_branches (child : function -> list cut -> list (state -> state) -> tree -> bool)
    need others symmetries open (branches : list (Z * tree)) :=
  let open := prune need others open in
  match branches with
  | [] => match open with [] => true | _ => false end
  | (number, subtree) :: branches =>
    let b := nth (Z.to_nat number) functions first_bit in
    let own := key n b in
    let images := map (fun π => (key n (after b π), π)) symmetries in
    let stabiliser := map snd (filter (fun image => (fst image =? own)%positive) images) in
    let orbit := fold_right (fun image => Map.add (fst image) tt) (Map.empty unit) images in
    child b (map snd open) stabiliser subtree &&&
    check_branches child need others symmetries (filter (fun a => negb (Map.mem (fst (snd a)) orbit)) open) branches
  end.

Fixpoint check_node (left : nat) chosen allowed symmetries (t : tree) :=
  let (weights, branches) := t in
  let need := total_demand weights chosen in
  (0 <? need)%Z &&& fits_machine need &&&
  match left with
  | O => true
  | S others =>
    check_branches (fun b => check_node others (b :: chosen)) need others symmetries
      (map (scorer weights chosen) (fitting chosen allowed)) branches
  end.

(** * Its soundness *)

Hypothesis all_edges_valid : ∀ e ∈ all_edges, is_edge n e.

Definition uncut : function := fun _ => false.
Definition proper f := separable n centred f /\ ~ alike n f uncut.

Definition completes chosen left rest := (length rest <= left)%nat /\ (∀ f ∈ rest, proper f) /\
  forall e, is_edge n e -> meets r (count chosen e + count rest e)%nat.

Definition only (P : function -> Prop) chosen left := forall rest, completes chosen left rest -> ∀ f ∈ rest, P f.
Definition impossible chosen left := forall rest, ~ completes chosen left rest.
Definition fix_all chosen symmetries := ∀ π ∈ symmetries, is_symmetry n π /\ ∀ c ∈ chosen, alike n c (after c π).

Lemma cut_alike f g : alike n f g -> cut_of f = cut_of g.
Proof. intros A. unfold cut_of. f_equal; [now apply key_spec | apply map_ext_in; eauto using alike_cuts]. Qed.

Lemma weight_nonneg weights e : (0 <= weight weights e)%Z.
Proof. unfold weight. destruct find; lia. Qed.

Lemma demand_is_met weights chosen left rest : completes chosen left rest ->
  (total_demand weights chosen <=
     zsum rest (fun f => zsum all_edges (fun e => if cuts f e then needed weights chosen e else 0)))%Z.
Proof.
  intros (_ & _ & met). apply le_IZR. unfold total_demand.
  rewrite !IZR_zsum, (sum_ext rest _ _ (fun f _ => IZR_zsum _ _)), sum_swap. apply sum_le.
  intros e ?%all_edges_valid%met%demand_spec. rewrite <- IZR_zsum. apply IZR_le.
  replace (zsum rest _) with (needed weights chosen e * Z.of_nat (count rest e))%Z.
  - pose proof (weight_nonneg weights e). unfold needed. destruct (Nat.eqb_spec (demand r (count chosen e)) 0); nia.
  - clear. induction rest as [| f rest IH]; [apply Z.mul_0_r |].
    cbn [zsum]. rewrite count_cons, <- IH. destruct cuts; cbn [Nat.b2n]; lia.
Qed.

Lemma gains_meet_demand weights chosen left rest :
  fits_machine (total_demand weights chosen) = true -> completes chosen left rest ->
  (total_demand weights chosen <= zsum rest (fun f => Uint63.to_Z (fst (scorer weights chosen (cut_of f)))))%Z.
Proof.
  intros small C. apply (Z.le_trans _ _ _ (demand_is_met weights _ _ _ C)), zsum_le. intros f _.
  assert (bounds : forall e,
    (0 <= needed weights chosen e <= weight weights e * Z.of_nat (demand r (count chosen e)))%Z).
  { intros e. pose proof (weight_nonneg weights e). unfold needed.
    destruct (Nat.eqb_spec (demand r (count chosen e)) 0); nia. }
  cbn [scorer cut_of fst snd]. rewrite gain_spec; [reflexivity | apply bounds |].
  apply Z.ltb_lt. eapply Z.le_lt_trans; [| apply Z.ltb_lt, small]. apply zsum_le. intros. apply bounds.
Qed.

Lemma fitting_keeps chosen left allowed :
  only (fun f => In (cut_of f) allowed) chosen left -> only (fun f => In (cut_of f) (fitting chosen allowed)) chosen left.
Proof.
  intros H rest C f Hf. unfold fitting. destruct existsb; [| eauto]. apply filter_In. split; [eauto |].
  destruct C as (_ & _ & met), (in_split _ _ Hf) as (front & back & ->). cbn [cut_of snd]. clear H Hf.
  induction all_edges as [| e others IH]; [reflexivity |]. specialize (met e (all_edges_valid e (in_eq _ _))) as M.
  specialize (IH (fun e H => all_edges_valid e (in_cons _ _ _ H))). rewrite count_app, count_cons in M.
  cbn [map overlap]. destruct is_full eqn:full, (cuts f e); try assumption.
  destruct r; try easy. simpl in *. unfold exactly in M. lia.
Qed.

Lemma proper_alike f g : alike n f g -> proper f -> proper g.
Proof. intros A (? & cutting). split; eauto using alike_separable, alike_sym, alike_trans. Qed.

(** A symmetry that fixes the chosen cuts takes completions to completions. *)
Lemma completes_image chosen left rest back π :
  undoes n back π -> (∀ c ∈ chosen, alike n c (after c π)) ->
  completes chosen left rest -> completes chosen left (map (fun f => after f back) rest).
Proof.
  intros U fixed (? & good & met). pose proof U as (R & inverse). split; [now rewrite map_length | split].
  - intros ? (f & <- & (? & cutting)%good)%in_map_iff. split; [now apply rigid_separable |].
    intros (c & E). apply cutting. exists c. intros x (Hy & _ & undone)%inverse.
    rewrite <- undone at 1. apply (E _ Hy).
  - intros [x i] (Hx & Hi). destruct (rigid_edges _ _ R x Hx i Hi) as (j & ? & E).
    assert (moved : forall f, cuts (after f back) (x, i) = cuts f (back x, j)).
    { intros. unfold cuts, after. simpl. now rewrite E. }
    rewrite (count_map _ _ _ _ (fun f _ => moved f)). fold (count rest (back x, j)).
    replace (count chosen (x, i)) with (count chosen (back x, j)).
    + apply met. split; [now apply R | assumption].
    + unfold count. f_equal. apply filter_ext_in. intros c A%fixed. rewrite <- moved.
      apply (alike_cuts n); [eapply alike_undone; eassumption | now split].
Qed.

Lemma choose_one chosen others rest f b :
  completes chosen (S others) rest -> In f rest -> alike n f b -> exists rest', completes (b :: chosen) others rest'.
Proof.
  intros (short & good & met) (front & back & ->)%in_split A. exists (front ++ back). repeat apply conj.
  - rewrite app_length in *. simpl in short. lia.
  - intros g ?%in_app_iff. apply good, in_app_iff. simpl. tauto.
  - intros e He. specialize (met e He). rewrite count_app, count_cons, (alike_cuts _ _ _ _ A He) in *.
    refine (eq_ind _ _ met _ _). lia.
Qed.

Lemma only_child P chosen others b : proper b -> only P chosen (S others) -> only P (b :: chosen) others.
Proof.
  intros B H rest (? & good & met) f Hf. apply (H (b :: rest)); [| now right]. repeat apply conj.
  - simpl. lia.
  - intros g [<- | ?]; auto.
  - intros e M%met. rewrite count_cons in *. refine (eq_ind _ _ M _ _). lia.
Qed.

Definition refutes_node chosen left (checker : list cut -> list (state -> state) -> tree -> bool) :=
  forall allowed symmetries t, checker allowed symmetries t = true ->
  fix_all chosen symmetries -> only (fun f => In (cut_of f) allowed) chosen left -> impossible chosen left.

Lemma branches_sound child weights chosen others symmetries branches :
  let need := total_demand weights chosen in
  let holds_all open := only (fun f => In (scorer weights chosen (cut_of f)) open) chosen (S others) in
  fits_machine need = true -> (forall b, refutes_node (b :: chosen) others (child b)) -> fix_all chosen symmetries ->
  forall open, check_branches child need others symmetries open branches = true ->
  holds_all open -> only (fun _ => False) chosen (S others).
Proof.
  intros need holds_all small children fixed.
  assert (pruned : forall open, holds_all open -> holds_all (prune need others open)).
  { intros open H rest C. apply (prune_keeps rest (fun f => scorer weights chosen (cut_of f)));
      [apply C | eapply gains_meet_demand; eassumption | now apply H]. }
  induction branches as [| [number subtree] branches IH]; intros open H inside%pruned; cbn [check_branches] in H.
  { now destruct prune. }
  apply lazy_and in H as (refuted & H). apply (IH _ H). clear IH H.
  set (b := nth _ functions first_bit) in *. intros rest C f Hf. apply filter_In. split; [eauto |].
  apply negb_true_iff, not_true_iff_false. cbn [scorer cut_of fst snd]. intros in_orbit.
  assert (exists π, In π symmetries /\ alike n f (after b π)) as (π & ((back & U) & F)%fixed & A).
  { clear - in_orbit. rewrite Map.mem_find in in_orbit.
    induction symmetries as [| π rest IH]; cbn [map fold_right fst] in in_orbit; [now rewrite Map.gempty in in_orbit |].
    destruct (Pos.eq_dec (key n f) (key n (after b π))) as [?%key_spec | ?]; [eauto using in_eq |].
    rewrite Map.gso in in_orbit by assumption. destruct (IH in_orbit) as (ρ & ? & ?). eauto using in_cons. }
  apply (completes_image _ _ _ _ _ U F) in C. apply (in_map (fun f => after f back)) in Hf.
  apply (alike_undone _ _ _ _ _ U) in A. destruct (choose_one _ _ _ _ _ C Hf A) as (rest' & C').
  revert C'. apply (children _ _ _ _ refuted).
  - intros ? (? & <- & ((ρ & <- & []%fixed)%in_map_iff & E%Pos.eqb_eq)%filter_In)%in_map_iff.
    split; [assumption |]. intros c [<- | ?]; [now apply key_spec | auto].
  - apply only_child; [now apply (proper_alike _ _ A), C |].
    intros others' C' g Hg. apply (in_map snd _ _ (inside _ C' g Hg)).
Qed.

Theorem node_sound left : forall chosen, refutes_node chosen left (check_node left chosen).
Proof.
  induction left as [| others IH]; intros chosen allowed symmetries [weights branches] H fixed inside rest C;
    apply lazy_and in H as ((positive & small)%lazy_and & H);
    pose proof (demand_is_met weights _ _ _ C) as met; (destruct rest as [| f rest]; [cbn [zsum] in met; lia |]).
  - destruct C as [short _]. inversion short.
  - refine (branches_sound _ _ _ _ _ _ small (fun b => IH _) fixed _ H _ _ C f (in_eq _ _)).
    intros rest' C' g Hg. apply in_map, (fitting_keeps _ _ _ inside _ C' g Hg).
Qed.

End Search.
