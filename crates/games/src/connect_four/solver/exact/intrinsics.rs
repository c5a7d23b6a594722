//! What the vectors of `x86` and `wasm` share.

/// Methods whose bodies are intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name($($parameters)*) $(-> $result)? {
            // SAFETY: the processor has the instructions (see the top of its file), and every
            // pointer comes from a slice cut to the length of the access.
            unsafe { $body }
        }
    )*};
}

macro_rules! bitwise {
    ($vector:ident, $and:ident, $or:ident, $xor:ident) => {
        impl std::ops::BitAnd for $vector {
            type Output = Self;
            intrinsics! { fn bitand(self, other: Self) -> Self { Self($and(self.0, other.0)) } }
        }
        impl std::ops::BitOr for $vector {
            type Output = Self;
            intrinsics! { fn bitor(self, other: Self) -> Self { Self($or(self.0, other.0)) } }
        }
        impl std::ops::BitXor for $vector {
            type Output = Self;
            intrinsics! { fn bitxor(self, other: Self) -> Self { Self($xor(self.0, other.0)) } }
        }
        impl std::ops::Not for $vector {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(!0)
            }
        }
    };
}

pub(super) use {bitwise, intrinsics};
