/** Wren, the starter persona. Shapes only, because text would need fonts on the machine that renders it. */
export const STARTER_AVATAR_SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="512" height="512" viewBox="0 0 256 256">
  <!-- Curtain and spotlight -->
  <rect width="256" height="256" fill="#7d1f59"/>
  <path d="M14 0h16v256H14zM54 0h16v256H54zM186 0h16v256h-16zM226 0h16v256h-16z" fill="#8f2a68"/>
  <circle cx="128" cy="124" r="102" fill="#fbdfae"/>
  <!-- Jacket and neck -->
  <path d="M36 256c3-36 30-54 66-58h52c36 4 63 22 66 58z" fill="#27303f"/>
  <path d="M110 160h36v40h-36z" fill="#cf8f68"/>
  <!-- Hair behind, ears and face -->
  <path d="M70 128C56 78 82 42 128 42s72 34 58 86H70z" fill="#5a2e22"/>
  <circle cx="76" cy="128" r="11" fill="#dfa077"/>
  <path d="M79 104c0-28 20-42 49-42s49 14 49 42v22c0 32-23 54-49 54s-49-22-49-54z" fill="#eab58c"/>
  <!-- Pencil -->
  <g transform="rotate(52 68 108)">
    <path d="M42 104h44v8H42z" fill="#f0a81f"/>
    <path d="M36 104h7v8h-7a4 4 0 0 1 0-8z" fill="#e56b7d"/>
    <path d="M42 104h4v8h-4z" fill="#d9dde3"/>
  </g>
  <path d="M80 118a11 11 0 1 0 0 20z" fill="#dfa077"/>
  <!-- Headset band -->
  <path d="M71 112C58 20 198 20 185 112" fill="none" stroke="#27303f" stroke-width="7" stroke-linecap="round"/>
  <!-- Fringe -->
  <path d="M76 120C68 76 92 48 128 48c38 0 58 26 52 72-8-9-14-22-17-38-9 10-22 16-36 18l7-11c-13 9-28 13-46 13-3 5-6 11-12 18z" fill="#6f3a29"/>
  <path d="M118 52c-2-12 4-22 16-26-3 6-3 11-1 15 5-6 12-8 20-7-8 5-12 11-13 20z" fill="#6f3a29"/>
  <!-- Cheeks, freckles, eyes and a knowing smile -->
  <g fill="#e58f78" opacity=".6"><ellipse cx="96" cy="143" rx="10" ry="6"/><ellipse cx="160" cy="143" rx="10" ry="6"/></g>
  <g fill="#b9724d"><circle cx="98" cy="139" r="1.2"/><circle cx="105" cy="142" r="1.2"/><circle cx="97" cy="145" r="1.2"/><circle cx="158" cy="139" r="1.2"/><circle cx="151" cy="142" r="1.2"/></g>
  <g fill="#2b1a17"><ellipse cx="107" cy="126" rx="5.5" ry="7"/><ellipse cx="149" cy="126" rx="5.5" ry="7"/></g>
  <g fill="#fff"><circle cx="109" cy="123" r="2"/><circle cx="151" cy="123" r="2"/></g>
  <g fill="none" stroke-linecap="round">
    <path d="M97 113q9-4 19-1M140 109q10-9 20-1" stroke="#5a2e22" stroke-width="3.5"/>
    <path d="M103 122l-5-2M153 122l5-2" stroke="#2b1a17" stroke-width="2.5"/>
    <path d="M124 141q4 4 9 0" stroke="#c07c55" stroke-width="3"/>
  </g>
  <path d="M112 153q17 3 33-4c-2 17-26 21-33 4z" fill="#8c3236"/>
  <path d="M115 154q14 2 27-3l-2 5q-11 5-23 2z" fill="#fff"/>
  <!-- Earpiece and microphone -->
  <path d="M184 138q-3 24-26 26" fill="none" stroke="#27303f" stroke-width="4" stroke-linecap="round"/>
  <rect x="149" y="159" width="15" height="10" rx="5" fill="#27303f"/>
  <rect x="172" y="108" width="22" height="36" rx="11" fill="#27303f"/>
  <circle cx="184" cy="126" r="4" fill="#f0a81f"/>
  <!-- Scarf -->
  <path d="M140 206l26-4 10 54h-30z" fill="#1d7874"/>
  <path d="M143 230l28-3 1 7-28 3zM145 243l28-3 1 5-28 3z" fill="#fbdfae"/>
  <path d="M94 180c20 13 48 13 68 0 9 5 12 15 9 25-24 19-62 19-86 0-3-10 0-20 9-25z" fill="#2a9790"/>
  <path d="M95 196q30 16 64 2" fill="none" stroke="#1d7874" stroke-width="3" stroke-linecap="round"/>
</svg>`;
