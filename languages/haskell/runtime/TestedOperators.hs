{-# LANGUAGE ConstraintKinds, FlexibleContexts, FlexibleInstances, MultiParamTypeClasses, ScopedTypeVariables, TypeFamilies, UndecidableInstances #-}
{-# OPTIONS_GHC -w -O0 #-}
-- | The operators of a suite, whose operands may differ in type.
module TestedOperators where

-- | The type in which two operands meet.
type family Wider a b where
  Wider a a = a
  Wider Char String = String
  Wider String Char = String
  Wider Double b = Double
  Wider a Double = Double
  Wider Float b = Float
  Wider a Float = Float
  Wider a b = Integer

class Into a c where into :: a -> c
instance {-# OVERLAPPABLE #-} a ~ c => Into a c where into = id
instance {-# OVERLAPPING #-} Into Char String where into c = [c]
instance {-# OVERLAPPING #-} Integral a => Into a Integer where into = toInteger
instance {-# OVERLAPPING #-} Real a => Into a Float where into = real
instance {-# OVERLAPPING #-} Real a => Into a Double where into = real

-- | A rational cannot hold NaN, and holds infinity as a number that rounds to it.
real :: (Real a, Fractional c) => a -> c
real x = if x == x then realToFrac x else 0 / 0

type Meet a b = (Into a (Wider a b), Into b (Wider a b))

widened :: Meet a b => (Wider a b -> Wider a b -> r) -> a -> b -> r
widened operator a b = into a `operator` into b

class Summand a where plus :: a -> a -> a
instance {-# OVERLAPPABLE #-} Num a => Summand a where plus = (+)
instance Summand String where plus = (++)

add :: (Meet a b, Summand (Wider a b)) => a -> b -> Wider a b
add = widened plus

subtract, multiply :: (Meet a b, Num (Wider a b)) => a -> b -> Wider a b
subtract = widened (-)
multiply = widened (*)

floorDivide, modulo :: (Meet a b, Integral (Wider a b)) => a -> b -> Wider a b
floorDivide = widened div
modulo = widened mod

divide :: (Real a, Real b) => a -> b -> Double
divide a b = real a / real b

equal, unequal :: (Meet a b, Eq (Wider a b)) => a -> b -> Bool
equal = widened (==)
unequal = widened (/=)

less, atMost, greater, atLeast :: (Meet a b, Real (Wider a b)) => a -> b -> Bool
less = widened (<)
atMost = widened (<=)
greater = widened (>)
atLeast = widened (>=)

-- | What an index gives for an element: a character is a text.
type family Item a where
  Item Char = String
  Item a = a

class Element a item where element :: a -> item
instance {-# OVERLAPPABLE #-} a ~ item => Element a item where element = id
instance Element Char String where element c = [c]

index :: (Element a (Item a), Integral i) => [a] -> i -> Item a
index items i = element (items !! (fromIntegral i + if i < 0 then length items else 0))

-- | A value apart from its type, to compare with a literal.
data Contents = Absent | Truth Bool | Number Rational | NotANumber | Text String | Sequence [Contents]

instance Eq Contents where
  Absent == Absent = True
  Truth a == Truth b = a == b
  Number a == Number b = a == b
  Text a == Text b = a == b
  Sequence a == Sequence b = a == b
  _ == _ = False

class Operand a where contents :: a -> Contents
instance {-# OVERLAPPABLE #-} Real a => Operand a where contents x = if x == x then Number (toRational x) else NotANumber
instance Operand () where contents _ = Absent
instance Operand Bool where contents = Truth
instance Operand Char where contents c = Text [c]
instance {-# OVERLAPPING #-} Operand String where contents = Text
instance Operand a => Operand [a] where contents = Sequence . map contents
instance Operand a => Operand (Maybe a) where contents = maybe Absent contents
instance (Operand a, Operand b) => Operand (a, b) where contents (a, b) = Sequence [contents a, contents b]
instance (Operand a, Operand b, Operand c) => Operand (a, b, c) where contents (a, b, c) = Sequence [contents a, contents b, contents c]
