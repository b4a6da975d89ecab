//! One room, pure: its members, its latest round, and the view through which it is seen.

mod record;
mod round;
mod takeover;
mod view;

pub use record::{Member, Room, Stake, Style};
pub use round::{Attempt, Finish, Round, Seat};
pub use view::RoomView;
