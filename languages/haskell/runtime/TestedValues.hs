{-# LANGUAGE FlexibleContexts, FlexibleInstances, TypeFamilies, NoMonoLocalBinds, ScopedTypeVariables, UndecidableInstances #-}
{-# OPTIONS_GHC -w -fmax-simplifier-iterations=1 #-}
-- | Fits arguments to their parameters, and reports results. It looks at types as it runs, which compiles faster than an instance for each.
module TestedValues (integer, real, text, letter, value, discard, perform) where

import Control.Exception (evaluate)
import Data.Int
import Data.Text (Text, pack, unpack)
import Data.Typeable
import Data.Word
import GHC.Exts (Any)
import Numeric.Natural (Natural)
import Tested (quote, report)
import Unsafe.Coerce (unsafeCoerce)

-- | An integer in a collection. A type that is still open takes the first instance, and cannot be defaulted to Integer.
class Whole a where integer :: Int -> a
instance (Num a, NoInteger a) => Whole a where integer = fromIntegral
instance {-# INCOHERENT #-} Whole Integer where integer = toInteger

class NoInteger a
instance {-# OVERLAPPABLE #-} NoInteger a
instance Never Integer => NoInteger Integer
class Never a

-- | realToFrac alone would lose what is no fraction.
real :: Fractional a => Double -> a
real x
  | isNaN x = 0 / 0
  | isInfinite x = realToFrac (signum x) / 0
  | isNegativeZero x = negate 0
  | otherwise = realToFrac x

-- | A text is a String unless its parameter is known to be of another type.
class Textual a where text :: String -> a
instance a ~ String => Textual a where text = id
instance {-# INCOHERENT #-} Textual Text where text = pack

class Letter a where letter :: String -> a
instance Textual a => Letter a where letter = text
instance {-# INCOHERENT #-} Letter Char where letter = head

-- | The instances are incoherent so that a type that is still open takes the first, and is then defaulted.
class Result a where
  -- | Runs a result that is an action, and gives the value's JSON and how Haskell shows it.
  outcome :: a -> IO (ShowS, String)

instance (Show a, Typeable a) => Result a where
  outcome x = return (encode (typeOf x) (unsafeCoerce x) shown, shown) where shown = show x
instance {-# INCOHERENT #-} Result Integer where
  outcome x = return (scalar "bigint" (show x), show x)
instance {-# INCOHERENT #-} Result a => Result (IO a) where
  outcome action = action >>= outcome

-- | A value is encoded twice: to meet its exceptions before a report has begun, and to send it.
value :: Result a => a -> IO ()
value x = do
  json <- forced x
  report ("{\"event\":\"value\",\"value\":" ++ json "}")

discard :: Result a => a -> IO ()
discard x = forced x >> return ()

forced :: Result a => a -> IO ShowS
forced x = do
  (json, shown) <- outcome x
  finite <- evaluate (null (drop 32000000 (json "")))
  return (if finite then json else scalar "unknown" (take 200 shown ++ "..."))

-- | A statement in a suite's own code, whose value may be of any type.
class Statement a where
  perform :: a -> IO ()

instance Statement a where perform x = evaluate x >> return ()
instance {-# INCOHERENT #-} Statement (IO a) where perform action = action >> return ()

encode :: TypeRep -> Any -> String -> ShowS
encode kind x shown
  -- Only a result that was defaulted gets here as an Integer, and a suite's integer is an Int.
  | show kind == "Integer" && abs (unsafeCoerce x) < (9223372036854775808 :: Integer) = scalar "integer" shown
  | Just known <- encoder kind = known x
  | otherwise = ("[\"unknown\"," ++) . quote shown . (',' :) . quote (show kind) . (']' :)

-- | A list's encoder takes both arguments at once, so that it keeps nothing of an earlier pass.
encoder :: TypeRep -> Maybe (Any -> ShowS)
encoder kind = case splitTyConApp kind of
  _ | Just known <- lookup kind scalars -> Just known
  (name, [part])
    | name == typeRepTyCon (typeOf "") -> fmap (\each x rest -> collection "list" (map each (unsafeCoerce x)) rest) (encoder part)
    | name == typeRepTyCon (typeOf (Just ())) -> fmap (\each -> maybe (scalar "nothing" "") each . unsafeCoerce) (encoder part)
  (name, parts@(_ : _ : _))
    | tyConPackage name == "ghc-prim" && take 9 (tyConModule name) == "GHC.Tuple" ->
        fmap (\each -> collection "tuple" . zipWith id each . components (length parts)) (mapM encoder parts)
  _ -> Nothing

scalars :: [(TypeRep, Any -> ShowS)]
scalars =
  [ as "text" (id :: String -> String), as "text" unpack, as "char" (\c -> [c :: Char]), as "undefined" (\() -> "")
  , as "boolean" (\b -> if b then "true" else "false")
  , number "integer" (0 :: Int), number "bigint" (0 :: Integer), number "bigint" (0 :: Natural)
  , number "int8" (0 :: Int8), number "int16" (0 :: Int16), number "int32" (0 :: Int32), number "int64" (0 :: Int64)
  , number "uint8" (0 :: Word8), number "uint16" (0 :: Word16), number "uint32" (0 :: Word32), number "uint64" (0 :: Word64)
  , number "uint64" (0 :: Word), number "single_precision" (0 :: Float), number "double_precision" (0 :: Double) ]
  where
    as :: forall a. Typeable a => String -> (a -> String) -> (TypeRep, Any -> ShowS)
    as name spell = (typeRep (Proxy :: Proxy a), scalar name . spell . unsafeCoerce)
    number :: (Show a, Typeable a) => String -> a -> (TypeRep, Any -> ShowS)
    number name like = as name (\x -> show (x `asTypeOf` like))

-- | A tuple's components, up to the largest that can be shown.
components :: Int -> Any -> [Any]
components size x = case size of
  2 -> case unsafeCoerce x of (a,b) -> [a,b]
  3 -> case unsafeCoerce x of (a,b,c) -> [a,b,c]
  4 -> case unsafeCoerce x of (a,b,c,d) -> [a,b,c,d]
  5 -> case unsafeCoerce x of (a,b,c,d,e) -> [a,b,c,d,e]
  6 -> case unsafeCoerce x of (a,b,c,d,e,f) -> [a,b,c,d,e,f]
  7 -> case unsafeCoerce x of (a,b,c,d,e,f,g) -> [a,b,c,d,e,f,g]
  8 -> case unsafeCoerce x of (a,b,c,d,e,f,g,h) -> [a,b,c,d,e,f,g,h]
  9 -> case unsafeCoerce x of (a,b,c,d,e,f,g,h,i) -> [a,b,c,d,e,f,g,h,i]
  10 -> case unsafeCoerce x of (a,b,c,d,e,f,g,h,i,j) -> [a,b,c,d,e,f,g,h,i,j]
  11 -> case unsafeCoerce x of (a,b,c,d,e,f,g,h,i,j,k) -> [a,b,c,d,e,f,g,h,i,j,k]
  12 -> case unsafeCoerce x of (a,b,c,d,e,f,g,h,i,j,k,l) -> [a,b,c,d,e,f,g,h,i,j,k,l]
  13 -> case unsafeCoerce x of (a,b,c,d,e,f,g,h,i,j,k,l,m) -> [a,b,c,d,e,f,g,h,i,j,k,l,m]
  14 -> case unsafeCoerce x of (a,b,c,d,e,f,g,h,i,j,k,l,m,n) -> [a,b,c,d,e,f,g,h,i,j,k,l,m,n]
  15 -> case unsafeCoerce x of (a,b,c,d,e,f,g,h,i,j,k,l,m,n,o) -> [a,b,c,d,e,f,g,h,i,j,k,l,m,n,o]

scalar :: String -> String -> ShowS
scalar name content rest = '[' : '"' : name ++ '"' : ',' : quote content (']' : rest)

collection :: String -> [ShowS] -> ShowS
collection name items rest = "[\"" ++ name ++ "\",[" ++ separated items
  where
    separated [] = "]]" ++ rest
    separated [item] = item (separated [])
    separated (item : more) = item (',' : separated more)
