//! Which rows a joint has. The joints of a batch all have the same layout.

use crate::state::{JointKind, MotorMode, Options, UNBREAKABLE};
use fp_arena::State;

/// What a row measures. `r` is the arm from a centre of mass to an anchor, and `d` the offset from
/// the first anchor to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coordinate {
    /// `d` along an axis of the world.
    Point(u8),
    /// `d` along an axis of the first frame, which makes the first arm `r + d`.
    Slide(u8),
    /// The length of `d`.
    Length,
    /// The angle about the first frame's x axis, or in the plane. It counts whole turns.
    Hinge,
    /// 3D: how far the second frame's x axis leans about the first frame's y or z.
    Lean(u8),
    /// 3D: the rotation between the frames, about an axis of the second.
    Turn(u8),
    /// 3D: the angle about the direction halfway between the two x axes.
    Twist,
    /// 3D: the angle between the two x axes.
    Swing,
}

impl Coordinate {
    #[inline(always)]
    pub(super) fn is_linear(self) -> bool {
        matches!(self, Self::Point(_) | Self::Slide(_) | Self::Length)
    }
}

/// The bits for the parts that a joint may have.
pub(super) mod part {
    pub(in super::super) const SPRING: u8 = 1;
    pub(in super::super) const MOTOR: u8 = 2;
    pub(in super::super) const LIMITS: u8 = 4;
    pub(in super::super) const SWING_LIMIT: u8 = 8;
    pub(in super::super) const SERVO: u8 = 16;
    pub(in super::super) const BREAKING: u8 = 32;
    pub(in super::super) const ANY_LIMIT: u8 = LIMITS | SWING_LIMIT;

    /// Not a part: its mechanism takes a hard blow in this tick, and gets more passes.
    pub(in super::super) const STRUCK: u8 = 64;
}

/// Three locks, three drives and two limits.
pub(super) const MAX_ROWS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub kind: JointKind,
    pub parts: u8,
    /// The rows that are locked come first.
    pub locks: usize,
    pub count: usize,
    /// Each row's coordinate, and the parts that drive it.
    pub rows: [(Coordinate, u8); MAX_ROWS],
}

/// The [`part`]s of a joint.
#[inline(always)]
pub(super) fn parts_of<O: State>(options: &Options<O>) -> u8 {
    let when = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
    when(options.has_spring(), part::SPRING)
        | when(options.has_motor(), part::MOTOR)
        | when(options.has_limits, part::LIMITS)
        | when(options.has_swing_limit, part::SWING_LIMIT)
        | when(options.motor == MotorMode::Servo, part::SERVO)
        | when(options.breaking != [UNBREAKABLE; 2], part::BREAKING)
}

impl Layout {
    pub(super) fn new<const D: usize>(kind: JointKind, parts: u8) -> Self {
        use Coordinate::{Hinge, Lean, Point, Slide, Swing, Turn, Twist};
        use part::{LIMITS, MOTOR, SPRING, SWING_LIMIT};
        let point = &[Point(0), Point(1), Point(2)][..D];
        let (leans, turns): (&[_], &[_]) = if D == 2 {
            (&[], &[Hinge])
        } else {
            (&[Lean(1), Lean(2)], &[Turn(0), Turn(1), Turn(2)])
        };
        let (any, it) = (
            SPRING | MOTOR | LIMITS,
            Self { kind, parts, locks: 0, count: 0, rows: [(Hinge, 0); MAX_ROWS] },
        );
        match kind {
            JointKind::Revolute => it.lock(point).lock(leans).drive(&[Hinge], any),
            JointKind::Prismatic => {
                it.lock(&[Slide(1), Slide(2)][..D - 1]).lock(turns).drive(&[Slide(0)], any)
            }
            JointKind::Distance if parts & any == 0 => it.lock(&[Coordinate::Length]),
            JointKind::Distance => it.drive(&[Coordinate::Length], any),
            JointKind::Weld if parts & SPRING == 0 => it.lock(point).lock(turns),
            JointKind::Weld => it.lock(point).drive(turns, SPRING),
            JointKind::Wheel => it
                .lock(&[Slide(0), Slide(2)][..D - 1])
                .lock(leans)
                .drive(&[Slide(1)], SPRING | LIMITS)
                .drive(&[Hinge], MOTOR),
            JointKind::Target => it.drive(point, SPRING),
            JointKind::Spherical => it
                .lock(point)
                .drive(turns, SPRING | MOTOR)
                .drive(&[Twist], LIMITS)
                .drive(&[Swing], SWING_LIMIT),
            JointKind::Ignore => it,
        }
    }

    /// Calls `work` with the same layout, in constants if it is that of a plain pin or of a 2D hinge. The
    /// loops over the rows then unroll, which spares those joints a third of their instructions.
    #[inline(always)]
    pub(super) fn specialised<const D: usize>(&self, mut work: impl FnMut(&Self)) {
        let (kind, parts) =
            (if D == 2 { JointKind::Revolute } else { JointKind::Spherical }, self.parts);
        let mut rows = [(Coordinate::Hinge, 0); MAX_ROWS];
        for axis in 0..D {
            rows[axis] = (Coordinate::Point(axis as u8), 0);
        }
        if self.kind == kind && self.count == D {
            work(&Self { kind, parts, locks: D, count: D, rows });
        } else if self.kind == kind && D == 2 {
            rows[D].1 = self.rows[D].1;
            work(&Self { kind, parts, locks: D, count: D + 1, rows });
        } else {
            work(self);
        }
    }

    fn lock(mut self, coordinates: &[Coordinate]) -> Self {
        self.locks += coordinates.len();
        self.add(coordinates, 0)
    }

    /// Adds the rows, if the joint has any of these parts.
    fn drive(self, coordinates: &[Coordinate], parts: u8) -> Self {
        if self.has(parts) { self.add(coordinates, self.parts & parts) } else { self }
    }

    fn add(mut self, coordinates: &[Coordinate], parts: u8) -> Self {
        for &coordinate in coordinates {
            self.rows[self.count] = (coordinate, parts);
            self.count += 1;
        }
        self
    }

    /// Whether the joint has any of these parts.
    #[inline(always)]
    pub(super) fn has(&self, parts: u8) -> bool {
        self.parts & parts != 0
    }

    /// Whether its spring is tuned to the bodies' whole mass, wherever they are held. The effective mass
    /// changes as they turn, and a stiffness that followed it would pump energy in.
    #[inline(always)]
    pub(super) fn springs_whole_mass(&self) -> bool {
        matches!(self.kind, JointKind::Target | JointKind::Distance)
    }

    /// Whether it keeps count of its angle.
    #[inline(always)]
    pub(super) fn has_hinge<const D: usize>(&self) -> bool {
        match self.kind {
            JointKind::Revolute | JointKind::Wheel => true,
            JointKind::Weld | JointKind::Prismatic => D == 2,
            _ => false,
        }
    }

    /// Whether its first rows are the [`Point`](Coordinate::Point)s.
    #[inline(always)]
    pub(super) fn has_point(&self) -> bool {
        self.rows[0].0 == Coordinate::Point(0)
    }

    /// Whether any row needs the axes of the joint's frames.
    #[inline(always)]
    pub(super) fn needs_frames<const D: usize>(&self) -> bool {
        matches!(self.rows[0].0, Coordinate::Slide(_)) || (D == 3 && self.count > D)
    }
}
