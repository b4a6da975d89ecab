//! Places on the Earth, and the way from one to another.

use std::f64::consts::{FRAC_PI_4, PI, TAU};

use minicbor::{Decode, Encode};
use serde::Serialize;
use strum::VariantArray;
use utoipa::ToSchema;

const EARTH_RADIUS_KM: f64 = 6371.0088;
pub const FARTHEST_KM: u16 = 20_015;

/// A place on the Earth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema, Encode, Decode)]
pub struct Location {
    /// Degrees north of the equator.
    #[schema(minimum = -90, maximum = 90, examples(51.1))]
    #[n(0)]
    pub latitude: f64,
    /// Degrees east of Greenwich.
    #[schema(minimum = -180, maximum = 180, examples(10.4))]
    #[n(1)]
    pub longitude: f64,
}

/// Where the secret lies, seen from the guess.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct Distance {
    /// Along the great circle, rounded.
    #[schema(examples(344))]
    pub km: u16,
    /// Null at 0 km.
    pub compass: Option<Compass>,
}

/// The nearest of eight points to the direction on a map, the short way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema, VariantArray)]
#[serde(rename_all = "UPPERCASE")]
pub enum Compass {
    N,
    Ne,
    E,
    Se,
    S,
    Sw,
    W,
    Nw,
}

/// A location in the form that is quick to measure from. Angles are in radians.
#[derive(Clone, Copy)]
pub struct Spot {
    latitude: f64,
    longitude: f64,
    cos_latitude: f64,
    /// Its height on a Mercator map, where a rhumb line is straight.
    map_height: f64,
}

impl From<Location> for Spot {
    fn from(location: Location) -> Self {
        let [latitude, longitude] = [location.latitude, location.longitude].map(f64::to_radians);
        // A pole is infinitely far up or down the map.
        let map_height = latitude.tan().asinh();
        Self { latitude, longitude, cos_latitude: latitude.cos(), map_height }
    }
}

impl Spot {
    pub fn distance_to(self, to: Self) -> Distance {
        let east = (to.longitude - self.longitude + PI).rem_euclid(TAU) - PI;
        let haversine = |angle: f64| (angle / 2.0).sin().powi(2);
        let arc = haversine(to.latitude - self.latitude)
            + self.cos_latitude * to.cos_latitude * haversine(east);
        let km = (2.0 * EARTH_RADIUS_KM * arc.min(1.0).sqrt().asin()).round() as u16;
        let point = (east.atan2(to.map_height - self.map_height) / FRAC_PI_4).round() as i8;
        Distance { km, compass: (km > 0).then(|| Compass::VARIANTS[point.rem_euclid(8) as usize]) }
    }
}

impl Distance {
    pub const ZERO: Self = Self { km: 0, compass: None };

    /// The distance as a `Mark` keeps it. It is never 0, which stands for no distance.
    pub fn to_bits(self) -> u32 {
        (u32::from(self.km) + 1) << 3 | self.compass.map_or(0, |compass| compass as u32)
    }

    pub fn from_bits(bits: u32) -> Option<Self> {
        let km = u16::try_from((bits >> 3).checked_sub(1)?).ok().filter(|&km| km <= FARTHEST_KM)?;
        Some(Self { km, compass: (km > 0).then(|| Compass::VARIANTS[bits as usize & 7]) })
    }
}
